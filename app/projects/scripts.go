package projects

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"reins/backends"
	"reins/thread"
)

// pathInCommand matches a word that may be a path, after a variable for the project's folder if it has one.
var pathInCommand = thread.Pattern(`(?:\$\{?\w+\}?"?/)?([^\s"'$;&|<>()=]+)`)

// WithScripts adds the project's files that the commands name, so that trust ends when a hook's script changes.
func WithScripts(dir string, files []backends.ConfigFile) []backends.ConfigFile {
	for _, file := range files {
		for _, command := range file.Runs {
			for _, match := range pathInCommand().FindAllStringSubmatch(command, -1) {
				relative := match[1]
				if filepath.IsAbs(relative) {
					relative, _ = filepath.Rel(dir, relative)
				}
				path := filepath.Join(dir, relative)
				listed := slices.ContainsFunc(files, func(file backends.ConfigFile) bool { return file.Path == path })
				if content, isScript := Script(path); isScript && filepath.IsLocal(relative) && !listed {
					files = append(files, backends.ConfigFile{Path: path, Content: content})
				}
			}
		}
	}
	return files
}

// Script returns what to show and hash of a file that a command names: its text, or a stand-in that changes with it.
func Script(path string) (content string, found bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	if info.Size() > 1<<20 {
		return fmt.Sprintf("(%d bytes, changed %s)", info.Size(), info.ModTime().UTC()), true
	}
	data, err := os.ReadFile(path)
	if !utf8.Valid(data) {
		return fmt.Sprintf("(not text; SHA-256 %x)", sha256.Sum256(data)), err == nil
	}
	return string(data), err == nil
}

var standIn = thread.Pattern(`^\((not text; |\d+ bytes, changed ).*\)$`)

// IsStandIn reports whether Script gave something other than the file's text.
func IsStandIn(content string) bool { return standIn().MatchString(content) }
