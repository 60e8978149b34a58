// Package fuzzing holds what the fuzz targets share: ways to vary real input, and the rules of the item model.
package fuzzing

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
)

// Saved returns a text with LF endings as editors and shells save it, by the name of the way.
func Saved(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String("\ufeff" + crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String("\ufeff" + text)
	return map[string]string{"plain": text, "BOM": "\ufeff" + text, "CRLF": crlf, "BOM and CRLF": "\ufeff" + crlf, "UTF-16LE": little, "UTF-16BE": big}
}

// AddFiles seeds a target of a text and its edits with each file that matches.
func AddFiles(f *testing.F, pattern string) {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		f.Fatal("no file matches", pattern)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		Add(f, string(data))
	}
}

// Add seeds a target of a text and its edits: once as it is, and once with an edit of each kind.
func Add(f *testing.F, text string) {
	f.Add(text, []byte{})
	var edits []byte
	for kind := range byte(len(oddValues) + lineEdits + 1) {
		edits = append(edits, kind, 37*kind, 11*kind, kind)
	}
	f.Add(text, edits)
}

var oddValues = []string{`null`, `""`, `[]`, `{}`, `[null]`, `[{}]`, `0`, `-1`, `9223372036854775807`, `1e308`, `true`, `"\n"`}

const lineEdits = 3

// Vary edits lines of JSON so that they stay JSON, which a change of random bytes seldom does. Each four bytes drop,
// repeat or swap a line, or replace one of its values with an odd one or with one of another line.
func Vary(text string, edits []byte) string {
	lines := strings.Split(text, "\n")
	for edit := range slices.Chunk(edits[:min(len(edits)/4, 64)*4], 4) {
		kind, at, other := int(edit[0])%(len(oddValues)+lineEdits+1)-lineEdits, int(edit[1])%len(lines), int(edit[3])%len(lines)
		switch kind {
		case -3:
			lines[at] = ""
		case -2:
			lines = slices.Insert(lines, other, lines[at])
		case -1:
			lines[at], lines[other] = lines[other], lines[at]
		default:
			old, replacement := valueOf(lines[at], edit[2]), valueOf(lines[other], edit[2]).Raw
			if kind < len(oddValues) {
				replacement = oddValues[kind]
			}
			if old.Exists() && replacement != "" {
				lines[at] = lines[at][:old.Index] + replacement + lines[at][old.Index+len(old.Raw):]
			}
		}
	}
	return strings.Join(lines, "\n")
}

// valueOf picks one of the values within a line's object.
func valueOf(line string, pick byte) gjson.Result {
	var values []gjson.Result
	var visit func(_, value gjson.Result) bool
	visit = func(_, value gjson.Result) bool {
		if values = append(values, value); value.Type == gjson.JSON {
			value.ForEach(visit)
		}
		return true
	}
	if strings.HasPrefix(line, "{") && gjson.Valid(strings.TrimSuffix(line, ",")) {
		gjson.Parse(line).ForEach(visit)
	}
	if len(values) == 0 {
		return gjson.Result{}
	}
	return values[int(pick)%len(values)]
}
