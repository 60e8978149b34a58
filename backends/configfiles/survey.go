package configfiles

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxDepth ends a loop of links.
const maxDepth = 8

// Under lists the files at or below a path. It follows links, as harnesses do.
// What cannot be examined is listed, so that reading it names the cause.
func Under(path string) []string { return filesUnder(path, maxDepth) }

func filesUnder(path string, depth int) (files []string) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission) || err == nil && info.Mode().IsRegular():
		return []string{path}
	case err != nil || !info.IsDir() || depth == 0:
		return nil
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		files = append(files, filesUnder(filepath.Join(path, entry.Name()), depth-1)...)
	}
	return files
}

// Runs lists, from decoded settings, the values of the keys that name something to run or call.
func Runs(node any, names func(key string) bool) (found []string) {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			found = append(found, Runs(child, names)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			words := wordsOf(node[key])
			if key == "command" {
				words = append(words, wordsOf(node["args"])...)
			}
			if len(words) > 0 && names(key) {
				found = append(found, strings.Join(words, " "))
			}
			found = append(found, Runs(node[key], names)...)
		}
	}
	return found
}

func wordsOf(node any) (words []string) {
	switch node := node.(type) {
	case string:
		return []string{node}
	case []any:
		for _, child := range node {
			words = append(words, wordsOf(child)...)
		}
	}
	return words
}
