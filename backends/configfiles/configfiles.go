// Package configfiles finds and reads a project's own files, which may be anything.
package configfiles

import (
	"fmt"
	"os"
	"path/filepath"

	"reins/backends/usertext"
)

// MaxSize bounds what is read of any one file.
const MaxSize = 8 << 20

// Roots are dir and its parents within the same repository, nearest first. The home folder's configuration is the user's own.
func Roots(dir string) []string {
	home, _ := os.UserHomeDir()
	var roots []string
	for folder := dir; folder != home && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		roots = append(roots, folder)
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return roots
		}
	}
	return []string{dir}
}

// Read refuses what could block or never end, such as a pipe or a device.
func Read(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > MaxSize {
		return "", fmt.Errorf("`%s` is not a regular file of at most %d MB", path, MaxSize>>20)
	}
	data, err := os.ReadFile(path)
	return string(data), err
}

// Text is Read as plain text. A file that is not there is empty.
func Text(path string) (string, error) {
	content, err := Read(path)
	if os.IsNotExist(err) {
		return "", nil
	}
	return usertext.Plain(content), err
}
