package diffs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/thread"
)

func TestAnOverwriteNeverReadsAsAnAddition(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if got := Overwrite(path, "new\n"); got.Change != thread.FileAdded || got.Patch != "@@ -0,0 +1 @@\n+new\n" {
		t.Errorf("a new file gave %+v", got)
	}
	for before, want := range map[string]string{
		"old\r\n":                      "@@ -1 +1 @@\n-old\r\n+new\n",
		"\x00PNG":                      unshown + "@@ -0,0 +1 @@\n+new\n",
		strings.Repeat("x", largest+1): unshown + "@@ -0,0 +1 @@\n+new\n",
	} {
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := Overwrite(path, "new\n"); got.Change != thread.FileUpdated || got.Patch != want {
			t.Errorf("over %.10q: got %s %.200q, want %q", before, got.Change, got.Patch, want)
		}
	}
}
