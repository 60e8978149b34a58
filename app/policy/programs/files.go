package programs

import (
	"os"
	"path/filepath"
	"slices"

	"reins/app/policy/paths"
	"reins/app/policy/shell"
)

var (
	diffUsage  = permuting("-a -b -B -c -i -N -q -s -u -w -y -U= --brief --unified? --color?")
	mkdirUsage = newUsage("-p -v --parents")
)

// diff knows files only: in a folder it would follow links.
func diff(args []shell.Word, dir string) ([]Access, bool) {
	use, ok := diffUsage.parse(args)
	accesses := touching(use.operands, Read, false)
	return accesses, ok && !slices.ContainsFunc(accesses, func(a Access) bool { return paths.IsDir(paths.Join(dir, a.Path)) })
}

// mkdir refuses ".." after a name, as -p would also make the folders that it backs out of.
func mkdir(args []shell.Word, _ string) ([]Access, bool) {
	use, ok := mkdirUsage.parse(args)
	accesses := touching(use.operands, Write, false)
	return accesses, ok && !slices.ContainsFunc(accesses, func(a Access) bool { return paths.BacksOut(a.Path) })
}

// transfer is cp or mv of plain files. A folder or a link would bring along
// paths that were not judged, and change where those of later steps lead.
func transfer(source Touch, flags string) program {
	usage := newUsage(flags)
	return func(args []shell.Word, dir string) ([]Access, bool) {
		use, ok := usage.parse(args)
		last := len(use.operands) - 1
		if !ok || last < 1 || use.lateFlag || use.operands[last].Glob {
			return nil, false
		}
		target := use.operands[last].Text
		// The source is read as well, so that a secret cannot be moved to a name that is not one.
		sources := touching(use.operands[:last], Read, false)
		accesses := append(slices.Clone(sources), Access{Path: target, Touch: Write})
		for _, from := range sources {
			if info, err := os.Lstat(paths.Join(dir, from.Path)); err == nil && !info.Mode().IsRegular() {
				return nil, false
			}
			accesses = append(accesses, Access{Path: from.Path, Touch: source})
			// An earlier step may yet make the target a folder.
			if info, err := os.Stat(paths.Join(dir, target)); err != nil || info.IsDir() {
				accesses = append(accesses, Access{Path: target + "/" + filepath.Base(from.Path), Touch: Write})
			}
		}
		return accesses, true
	}
}
