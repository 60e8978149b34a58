package transcripts

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"reins/backends"
	"reins/thread"
)

func TestALinePastTheLimitIsReportedAndTheRestIsRead(t *testing.T) {
	padding := bytes.Repeat([]byte("x"), thread.LongestLine-len(`{"type":"long","text":""}`))
	path := filepath.Join(t.TempDir(), "session.jsonl")
	content := slices.Concat([]byte(`{"type":"long","text":"`), padding, []byte("\"}\r\n"+`{"type":"longer","text":"`), padding, []byte("\"}\r\n"+`{"type":"short"}`))
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	var flaws []backends.Flaw
	var kinds []string
	err := Entries(t.Context(), path, func(flaw backends.Flaw) { flaws = append(flaws, flaw) }, func(_ int, kind string, _ []byte) error {
		kinds = append(kinds, kind)
		return nil
	})
	if err != nil || !slices.Equal(kinds, []string{"long", "short"}) || !slices.Equal(flaws, []backends.Flaw{{Path: path, Line: 2, Cause: "The line is longer than 128 MB."}}) {
		t.Errorf("read %v with the flaws %v: %v", kinds, flaws, err)
	}
}
