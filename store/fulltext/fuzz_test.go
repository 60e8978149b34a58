package fulltext

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// Whatever is typed, the index admits each text that matches it, and the snippet is one clean line.
func FuzzQuery(f *testing.F) {
	for _, typed := range []string{"go test ./...", `"a" OR b*`, "İnternational", "数据库", "e\u0301\ufe0f", "NEAR(a", "\x00\xff"} {
		f.Add(typed, "Run ", "\nagain.")
	}
	f.Fuzz(func(t *testing.T, typed, before, after string) {
		query, text := Parse(typed), strings.ToValidUTF8(before+typed+after, "")
		for _, within := range []Text{{Commands: text}, {Prose: text}} {
			snippet, found := query.Find(within)
			if query.Empty() || !found {
				continue
			}
			if line := snippet.String(); !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
				t.Errorf("the snippet is %q", line)
			}
			for _, term := range query.terms {
				if expression := (Query{terms: []string{term}}).Expression(); !admits(expression, strings.Fields(within.Tokens())) {
					t.Errorf("%s hides %+v", expression, within)
				}
			}
		}
	})
}
