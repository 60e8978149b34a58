package instructions

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/paths"
	"reins/backends/usertext"
)

// maxSize is as much of one file as is read.
const maxSize = 256 << 10

// Read returns a file's text and where it really is. A project's file must be in that project, given as
// a resolved path; for the user's own files project is empty. Neither may lead to a secret.
func Read(project, path string) (text, resolved string, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", "", errors.Join(os.ErrNotExist, err)
	}
	resolved = paths.Real(path)
	folder, name := filepath.Split(resolved)
	judged := resolved
	if project != "" {
		rest, inside := paths.Below(project, resolved)
		if !inside {
			return "", "", errors.New("it leads outside the project")
		}
		folder, name, judged = project, rest, rest
	}
	if paths.Secret(judged) || slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(judged)), "/"), ".git") {
		return "", "", errors.New("it may hold secrets")
	}
	file, err := os.OpenInRoot(folder, name)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize))
	if text = usertext.Plain(data); strings.Contains(text, "\x00") {
		return "", "", errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r", "\n"), "\uFFFD"), resolved, err
}
