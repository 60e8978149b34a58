package fuzzing

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"reins/backends"
)

// Transcripts fuzzes a harness's history with the files that match, each at that path below the home folder.
// Its turns must be valid, and the same when it is saved on Windows with blank lines.
func Transcripts(f *testing.F, history backends.History, pattern, path string) {
	AddFiles(f, pattern)
	home := f.TempDir()
	path = filepath.Join(home, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte) {
		text = "\n" + Vary(text, edits) + "\n"
		plain := readHistory(t, history, home, path, text)
		if !utf8.ValidString(text) || strings.Contains(text, "subagent\"") { // Whether a file is a subagent's is read from its first bytes.
			return
		}
		if other := readHistory(t, history, home, path, Saved(strings.ReplaceAll(text, "\n", "\n\n"))["UTF-16LE"]); other != plain {
			t.Errorf("it reads as\n%s\nbut from Windows as\n%s", plain, other)
		}
	})
}

func readHistory(t *testing.T, history backends.History, home, path, text string) (turns string) {
	if saved := time.Unix(1e9, 0); os.WriteFile(path, []byte(text), 0o600) != nil || os.Chtimes(path, saved, saved) != nil {
		t.Fatal("cannot write", path)
	}
	found, err := history.Transcripts([]string{"HOME=" + home})
	if err != nil {
		t.Fatal(err)
	}
	var check func([]*backends.PastItem)
	check = func(items []*backends.PastItem) {
		for _, item := range items {
			CheckItem(t, item.Item)
			check(item.Children)
		}
	}
	for _, transcript := range found {
		err := transcript.Read(t.Context(), func(turn *backends.PastTurn) error {
			check(turn.Items)
			encoded, err := json.Marshal([]any{turn.Turn, turn.Items, turn.Title, turn.Dir, turn.Checklist})
			if turns += string(encoded) + "\n"; err != nil {
				t.Errorf("the turn cannot be saved: %v", err)
			}
			return nil
		}, func(flaw backends.Flaw) {
			if flaw.Path == "" || flaw.Cause == "" {
				t.Errorf("the flaw %+v names no file or no cause", flaw)
			}
		})
		if err != nil {
			turns += "unreadable\n"
		}
	}
	return turns
}
