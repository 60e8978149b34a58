package paths

import (
	"os"
	"path/filepath"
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
