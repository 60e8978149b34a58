// Package diffs makes thread.FileDiff values from what harnesses report.
package diffs

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"reins/thread"
)

// Between compares two whole texts. For an added file before is empty, for a deleted one after.
func Between(path string, change thread.FileChange, before, after string) thread.FileDiff {
	unified := udiff.Unified("a", "b", before, after)
	return FromHunks(path, change, strings.TrimPrefix(unified, "--- a\n+++ b\n"))
}

// FromHunks wraps unified hunks that have no file header, and counts their lines.
func FromHunks(path string, change thread.FileChange, hunks string) thread.FileDiff {
	diff := thread.FileDiff{Path: path, Change: change, Patch: hunks}
	for line := range strings.Lines(hunks) {
		switch line[0] {
		case '+':
			diff.Added++
		case '-':
			diff.Removed++
		}
	}
	return diff
}

// largest is the size of the largest file whose content a diff shows.
const largest = 8 << 20

// unshown stands for the removed lines of a file that is not Text.
const unshown = "@@\n\\ All that the file holds is removed. It is too large, unreadable or not text, and so is not shown.\n"

// Text reads a file whose content a diff can show.
func Text(path string) (text string, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return "", false
	}
	data, err := os.ReadFile(path)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", false
	}
	return string(data), true
}

// Overwrite is what giving a file that content would do to it, whether or not it exists.
func Overwrite(path, after string) thread.FileDiff {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Between(path, thread.FileAdded, "", after)
	}
	before, ok := Text(path)
	diff := Between(path, thread.FileUpdated, before, after)
	if !ok {
		diff.Patch = unshown + diff.Patch
	}
	return diff
}
