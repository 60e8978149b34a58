package profiles

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reins/backends/native/shelf"
)

// A profile is read, or its problem names one of its lines. Blank lines above it change only that number.
func FuzzFrontMatter(f *testing.F) {
	shipped, _ := shippedFiles.ReadDir("shipped")
	for _, entry := range shipped {
		text, _ := shippedFiles.ReadFile("shipped/" + entry.Name())
		f.Add(string(text))
	}
	f.Add("---\ntools: *\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		plain, spaced := parse(shelf.File{Name: "p", Text: text}), parse(shelf.File{Name: "p", Text: "\n\n" + text})
		if (plain.Problem == nil) != (spaced.Problem == nil) || plain.prompt != spaced.prompt || !reflect.DeepEqual(plain.Header, spaced.Header) {
			t.Fatalf("it is %+v, but after blank lines %+v", plain, spaced)
		}
		if plain.Problem != nil {
			var line int
			if _, err := fmt.Sscanf(plain.Problem.Error(), "`p.md`, line %d:", &line); err != nil || line < 1 || line > strings.Count(text, "\n")+1 && !strings.ContainsAny(text, "\r\u0085\u2028\u2029") {
				t.Errorf("no line of it is named: %v", plain.Problem)
			}
		}
	})
}
