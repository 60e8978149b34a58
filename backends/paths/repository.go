package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// IsRepository reports whether a folder is the top of a git work tree. As for git, a .git folder with no HEAD does not count.
func IsRepository(dir string) bool {
	git, err := os.Lstat(filepath.Join(dir, ".git"))
	if err == nil && git.IsDir() {
		_, err = os.Lstat(filepath.Join(dir, ".git", "HEAD"))
	}
	return err == nil
}

// Repository returns the top of the work tree that holds a folder, or "".
func Repository(dir string) string {
	for ; !IsRepository(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// FirstLine reads one of git's small files, such as HEAD. It is empty if that is large, no plain file or unreadable.
func FirstLine(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 8<<10 {
		return ""
	}
	text, _ := os.ReadFile(file)
	line, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimSuffix(line, "\r")
}
