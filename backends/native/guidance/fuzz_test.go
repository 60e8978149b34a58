package guidance

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"reins/tests/fuzzing"
)

func parseSaved(t *testing.T, path, saved string) (head header, body string, notices []string) {
	if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	var r reader
	head, body, _ = r.parse(source{path: path})
	return head, body, r.notices
}

// A skill, a command or a rule reads the same however it is saved.
func FuzzFrontMatter(f *testing.F) {
	f.Add("---\nname: greet\ndescription: Use when: the user says hi\nargument-hint: [file] [line]\n---\n\nGreet $1.\n")
	f.Add("---\npaths: **/*.{ts,tsx}\nuser-invocable: maybe\n---\nBüro")
	path := filepath.Join(f.TempDir(), "SKILL.md")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\ufeff") {
			return
		}
		head, body, notices := parseSaved(t, path, text)
		head.Paths = reflect.TypeOf(head.Paths) // It may hold NaN, which equals nothing.
		for way, saved := range fuzzing.Saved("\n\n" + text + "\n\n") {
			otherHead, otherBody, otherNotices := parseSaved(t, path, saved)
			if otherHead.Paths = reflect.TypeOf(otherHead.Paths); otherHead != head || otherBody != body || len(otherNotices) != len(notices) {
				t.Errorf("%s: %+v %q %q, and not %+v %q %q", way, otherHead, otherBody, otherNotices, head, body, notices)
			}
		}
	})
}

func TestBadFrontMatterNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"---\ndescription: a: b\nargument-hint: [x]\nname: [open\n---\nBody": "line 4",
		"\n\n---\nname: a\n\nuser-invocable: maybe\npaths: a\n---\nBody":     "line 6",
	} {
		for way, saved := range fuzzing.Saved(text) {
			if _, _, notices := parseSaved(t, filepath.Join(t.TempDir(), "SKILL.md"), saved); len(notices) != 1 || !strings.Contains(notices[0], want) {
				t.Errorf("%s: %q gave %q", way, text, notices)
			}
		}
	}
}
