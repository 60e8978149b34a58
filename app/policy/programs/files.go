package programs

import (
	"os"
	"path/filepath"
	"slices"

	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/thread"
)

var (
	diffUsage   = permuting("-a -b -B -c -i -N -q -s -u -w -y -U= --brief --unified? --color?")
	treeCluster = thread.Pattern(`^-\w*[LIP]\d*\D`)
	mkdirUsage  = newUsage("-p -v --parents")
)

var treeListing = folders("-a -d -f -F -h -i -s -C -L= -I= -P= --dirsfirst --gitignore --noreport --prune", "")

// tree reads the letters after a valued flag as more flags, so that -Lo writes a file.
func tree(args []shell.Word, dir string) ([]Access, bool) {
	accesses, ok := treeListing(args, dir)
	return accesses, ok && !slices.ContainsFunc(texts(args), treeCluster().MatchString)
}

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
		resolved := paths.Real(paths.Join(dir, target))
		info, err := os.Stat(resolved)
		// An earlier step may yet make the target a folder.
		folder := err != nil || info.IsDir()
		if !folder && !info.Mode().IsRegular() || slices.ContainsFunc(use.operands, isGlob) && holdsLinks(resolved) {
			return nil, false
		}
		// The source is read as well, so that a secret cannot be moved to a name that is not one.
		sources := touching(use.operands[:last], Read, false)
		accesses := append(slices.Clone(sources), Access{Path: target, Touch: Write})
		for _, from := range sources {
			if info, err := os.Lstat(paths.Entry(paths.Join(dir, from.Path))); err == nil && !info.Mode().IsRegular() {
				return nil, false
			}
			accesses = append(accesses, Access{Path: from.Path, Touch: source})
			if folder {
				accesses = append(accesses, Access{Path: target + "/" + filepath.Base(from.Path), Touch: Write})
			}
		}
		return accesses, true
	}
}

// holdsLinks reports whether a file that a glob matches only later could be copied through a link.
func holdsLinks(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Type()&os.ModeSymlink != 0 })
}
