package diffs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/backends/diffs"
	"reins/thread"
)

// A diff, sent back as a patch for the file that it was made from, is previewed as a change of the same size.
func FuzzADiffIsAPatch(f *testing.F) {
	for _, texts := range [][2]string{{"one\ntwo\nthree", "one\n2\nthree"}, {"--- a\n+++ b", "@@\n\n-x"}, {"*** Delete File: x\n1", "*** Delete File: x\n2"}} {
		f.Add(texts[0], texts[1])
	}
	path := filepath.Join(f.TempDir(), "file")
	f.Fuzz(func(t *testing.T, before, after string) {
		before, after = before+"\n", after+"\n"
		diff := diffs.Between(path, thread.FileUpdated, before, after)
		if grown := strings.Count(after, "\n") - strings.Count(before, "\n"); diff.Added-diff.Removed != grown || (diff.Patch == "") != (before == after) {
			t.Fatalf("it grew by %d lines, but the diff is %+v", grown, diff)
		}
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		here := func(string) string { return path }
		for _, anything := range diffs.ParsePatch("*** Update File: f\n"+after, here) {
			if anything.Change == "" {
				t.Errorf("it has no kind of change: %+v", anything)
			}
		}
		previewed := diffs.ParsePatch("*** Begin Patch\n*** Update File: f\n"+diff.Patch+"*** End Patch", here)
		if len(previewed) != 1 || previewed[0].MovedTo != "" || previewed[0].Added-previewed[0].Removed != diff.Added-diff.Removed {
			t.Errorf("%q is previewed as %+v", diff.Patch, previewed)
		}
	})
}
