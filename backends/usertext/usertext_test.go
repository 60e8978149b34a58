package usertext

import (
	"fmt"
	"strings"
	"testing"

	"reins/tests/fuzzing"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	for _, text := range []string{"", "a", "Büro 🎉\n\n数\n"} {
		for way, saved := range fuzzing.Saved(text) {
			if got := Plain(saved); got != text {
				t.Errorf("%s: %q became %q", way, text, got)
			}
		}
	}
}

func TestBadJSONNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n\n{\"a\": 1}\n\n":           "<nil>",
		"\n\n{\"a\": 1,\n}":            "line 4: invalid character '}'",
		"{\n\"a\": \"open\n}":          "line 2: invalid character '\\n'",
		"{\n\"a\": 1\n":                "line 2: unexpected end",
		"{\n\n\"label\": \"B\xfcro\"}": "line 3 is not UTF-8",
	} {
		if got := fmt.Sprint(CheckJSON(text)); !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %s", text, got)
		}
	}
}
