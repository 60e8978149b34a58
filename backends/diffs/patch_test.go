package diffs

import (
	"path/filepath"
	"slices"
	"testing"
)

// The files wanted are those that Codex's own apply_patch changes.
func TestAnIndentedHeaderIsContextOnlyInAnUpdate(t *testing.T) {
	dir := t.TempDir()
	for body, want := range map[string][]string{
		"*** Update File: a\n@@\n-one\n+1\n *** Delete File: x\n":          {"a"},
		"*** Update File: a\n *** Move to: x\n *** End Patch\n-two\n":      {"a"},
		"*** Update File: a\n-one\n *** Add File: x\n*** Delete File: z\n": {"a", "z"},
		"  *** Update File: a\n*** Move to: b  \n@@\n-one\n":               {"a", "b"},
		"*** Add File: a\n+1\n *** Delete File: z\n":                       {"a", "z"},
		"*** Delete File: a\n  *** Delete File: z\n":                       {"a", "z"},
	} {
		var got []string
		for _, diff := range ParsePatch("*** Begin Patch\n"+body+"*** End Patch\n", func(name string) string { return filepath.Join(dir, name) }) {
			if got = append(got, filepath.Base(diff.Path)); diff.MovedTo != "" {
				got = append(got, filepath.Base(diff.MovedTo))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q names %q, want %q", body, got, want)
		}
	}
}
