// Package shelf keeps a folder of small Markdown files that the agent, the app and the user's editor may all change.
package shelf

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"reins/backends/usertext"
	"reins/thread"
)

// Shelf is a folder, which need not exist.
type Shelf struct {
	Dir string
	// Longest is the most bytes of a file.
	Longest int
}

// File is one NAME.md.
type File struct {
	Name, Path string
	// Text has no byte order mark, and LF for line endings.
	Text string
	// Revision stands for the bytes on disk. It is empty if there is no such file.
	Revision string
	// Problem, if set, is why there is no text.
	Problem error
}

// List reads all files, in the order of their names.
func (s Shelf) List() (files []File, err error) {
	entries, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), ".md"); found && CheckName(name) == nil {
			files = append(files, s.Read(name))
		}
	}
	return files, err
}

// Read reads one file, which need not exist.
func (s Shelf) Read(name string) File {
	file := File{Name: name, Path: filepath.Join(s.Dir, name+".md"), Problem: CheckName(name)}
	if file.Problem != nil {
		return file
	}
	data, err := s.bytesOf(file.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return file
	}
	sum := sha256.Sum256(data)
	file.Revision = hex.EncodeToString(sum[:12])
	text := usertext.Plain(data)
	foreign := usertext.CheckUTF8(text)
	switch {
	case err != nil:
		file.Problem = thread.Invalidf("`%s` cannot be read: %v.", file.Path, err).WithRemedy("Replace or delete it.")
	case len(data) > s.Longest:
		file.Problem = s.tooLong(file.Path)
	case foreign != nil:
		file.Problem = thread.Invalidf("In `%s`, %v.", file.Path, foreign).WithRemedy("Save it as UTF-8.")
	default:
		file.Text = text
	}
	return file
}

func (s Shelf) bytesOf(path string) ([]byte, error) {
	if info, err := os.Lstat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() { // A link could lead to the keys, and a pipe would hang.
		return nil, errors.New("it is a link or otherwise no plain file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(s.Longest)+1))
}

func (s Shelf) tooLong(name string) error {
	return thread.Invalidf("`%s` is longer than %d KB.", name, s.Longest>>10).WithRemedy("Shorten it.")
}

// CheckName refuses a name that is not that of a file in the folder on every system.
func CheckName(name string) error {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("-_. ", r)
	}
	if name == "" || len(name) > 80 || strings.ContainsFunc(name, odd) || strings.Trim(name, ". ") != name || !filepath.IsLocal(name) {
		return thread.Invalidf("`%s` cannot be a name.", thread.Headline(name, 100)).WithRemedy("Use up to 80 letters, digits, dashes and dots.")
	}
	return nil
}
