package guards

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/policy/programs"
	"reins/app/policy/shell"
	"reins/backends/paths"
	"reins/thread"
)

// deletionOf returns what a recursive delete starts from.
func deletionOf(c programs.Command) (targets []shell.Word, deletes bool) {
	switch c.Name {
	case "rm":
		o := parse(c.Args[1:])
		return o.operands, o.has("-r", "-R", "--recursive")
	case "find":
		args := c.Args[1:]
		for len(args) > 0 && slices.Contains([]string{"-H", "-L", "-P"}, args[0].Text) {
			args = args[1:]
		}
		end := slices.IndexFunc(args, func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") || w.Text == "(" || w.Text == "!" })
		if targets = args[:max(end, 0)]; end == 0 {
			targets = []shell.Word{{Text: "."}}
		}
		return targets, slices.ContainsFunc(args, func(w shell.Word) bool { return w.Text == "-delete" || programs.Name(w.Text) == "rm" })
	}
	return nil, false
}

func (in *inspection) deletion(c programs.Command, targets []shell.Word) {
	var doomed []string
	for _, target := range targets {
		if c.Adrift && !filepath.IsAbs(target.Text) {
			in.doubt("the folder that it runs in is not known")
			continue
		}
		if before, _, _ := strings.Cut(target.Text, "$"); hidden(target) {
			// Below a known folder of the workspace, an unknown name is taken to stay there.
			folder, _ := filepath.Split(before)
			if before == "" || before == target.Text || strings.Contains(target.Text, "..") || !in.inside(paths.Real(paths.Join(c.Dir, folder)), true) {
				in.doubt("the path to delete is not known until it runs")
			}
			continue
		}
		for _, name := range target.Paths() {
			// A link goes by itself, unless a slash follows it.
			path := paths.Entry(paths.Join(c.Dir, name))
			if base := filepath.Base(name); strings.HasSuffix(name, "/") || base == "." || base == ".." || c.Name == "find" {
				path = paths.Real(paths.Join(c.Dir, name))
			}
			// rm refuses "." and "..", which a glob is taken to match.
			if name != "" && !in.inside(path, c.Name == "find") && (!target.Glob || filepath.Base(name) != "..") {
				doomed = append(doomed, path)
			}
		}
	}
	files, whole := filesIn(doomed...)
	if len(files) == 0 {
		return
	}
	amount := thread.Count(len(files), "file")
	if !whole {
		amount = "more than " + amount
	}
	switch {
	case c.Name == "find":
		in.lose(files, "It deletes what it finds among %s outside the workspace.", amount)
	case slices.Contains(doomed, paths.Real(in.Workspace)):
		in.lose(files, "It would delete the workspace itself, with %s.", amount)
	default:
		in.lose(files, "It would delete %s outside the workspace.", amount)
	}
}

// inside reports whether a resolved path is below the workspace or an extra folder, or with orRoot is one.
func (in *inspection) inside(path string, orRoot bool) bool {
	return slices.ContainsFunc(append([]string{in.Workspace}, in.ExtraFolders...), func(root string) bool {
		rest, below := paths.Below(paths.Real(root), path)
		return below && (rest != "" || orRoot)
	})
}

const maxCounted = 1000

// filesIn lists the first files under some paths. What cannot be read counts as a file.
func filesIn(roots ...string) (files []string, whole bool) {
	whole = true
	for _, root := range roots {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case entry == nil || entry.IsDir() && err == nil:
			case len(files) == maxCounted:
				whole = false
				return fs.SkipAll
			default:
				files = append(files, path)
			}
			return nil
		})
	}
	return files, whole
}
