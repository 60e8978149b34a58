// Package diffs makes thread.FileDiff values from what harnesses report.
package diffs

import (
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
