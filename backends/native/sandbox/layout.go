package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/paths"
	"reins/backends/proc"
)

type access int

const (
	writable access = iota
	readOnly
	hidden
)

// rule holds for a resolved path and all below it.
type rule struct {
	path   string
	access access
}

// layout is what differs from a file system that is all read-only. Of two rules the later counts.
// What a rule names cannot be renamed or removed.
type layout struct {
	rules []rule
	temp  string
}

func (s *Sandbox) layout() layout {
	var rules []rule
	add := func(access access, paths ...string) {
		for _, path := range paths {
			if _, err := os.Stat(path); err == nil {
				rules = append(rules, rule{path, access})
			}
		}
	}
	roots := s.roots()
	closed := func(path string) bool { return paths.WithinAny(s.Closed, path) && !paths.WithinAny(s.Open, path) }
	open := slices.DeleteFunc(slices.Concat(roots, s.caches()), closed)
	add(writable, append(open, s.Temp)...)
	protected := slices.DeleteFunc(resolve(protectedIn(roots)...), func(path string) bool { return !paths.WithinAny(open, path) || closed(path) })
	add(readOnly, slices.Concat(protected, s.Readable, s.Open)...)
	add(hidden, s.Closed...)
	// Moving a folder aside would take a closed one in it out of the next command's rules.
	for _, path := range s.Closed {
		for dir := filepath.Dir(path); paths.WithinAny(open, dir) && !slices.Contains(open, dir); dir = filepath.Dir(dir) {
			if !paths.WithinAny(protected, dir) {
				add(writable, dir)
			}
		}
	}
	slices.SortFunc(rules, func(a, b rule) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.access, b.access)) })
	return layout{slices.Compact(rules), s.Temp}
}

// roots are the folders, but of one that holds the home folder only the user's documents: whoever
// can add a file to the home folder itself, or change a program or a setting in it, runs outside later.
func (s *Sandbox) roots() []string {
	home := paths.Real(proc.Home(s.Env))
	roots := slices.DeleteFunc(slices.Clone(s.Folders), func(folder string) bool { return paths.Within(folder, home) })
	if len(roots) == len(s.Folders) {
		return roots
	}
	programs := resolve(filepath.SplitList(proc.Getenv(s.Env, "PATH"))...)
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(home, entry.Name())
		holdsPrograms := slices.ContainsFunc(programs, func(dir string) bool { return paths.Within(path, dir) })
		if entry.IsDir() && name[0] != '.' && name != "Library" && name != "bin" && !holdsPrograms {
			roots = append(roots, path)
		}
	}
	return roots
}

// Protected lists what is in the folders now that makes code run later or loosens an agent's limits.
// A command cannot change these, but it can make one that is not there yet.
func (s *Sandbox) Protected() []string { return protectedIn(s.roots()) }

// protectedIn looks at the top of each folder, and for repositories one level further.
func protectedIn(folders []string) (found []string) {
	for _, folder := range folders {
		found = append(found, repository(folder)...)
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			switch path := filepath.Join(folder, entry.Name()); {
			case entry.Name() == ".git":
			case paths.Protected(entry.Name()):
				found = append(found, path)
			case entry.IsDir():
				found = append(found, repository(path)...)
			}
		}
	}
	return found
}

// repository returns a folder's .git, if it has one, and the folders that a worktree's leads to.
func repository(folder string) []string {
	git := filepath.Join(folder, ".git")
	if _, err := os.Lstat(git); err != nil {
		return nil
	}
	found := []string{git}
	if own, ok := strings.CutPrefix(pointer(git), "gitdir: "); ok {
		own = paths.Join(folder, own)
		found = append(found, own, paths.Join(own, pointer(filepath.Join(own, "commondir"))))
	}
	return found
}

// pointer reads a file that holds one path.
func pointer(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 4096 {
		return ""
	}
	text, _ := os.ReadFile(file)
	return strings.TrimSpace(string(text))
}

func resolve(names ...string) (resolved []string) {
	for _, name := range names {
		resolved = append(resolved, paths.Real(name))
	}
	return resolved
}
