package fulltext

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// admits evaluates the expression of a one-term query as FTS5 would.
func admits(expression string, tokens []string) bool {
	return slices.ContainsFunc(strings.Split(expression[1:len(expression)-1], " OR "), func(branch string) bool {
		return !slices.ContainsFunc(strings.Split(branch, " AND "), func(quoted string) bool {
			quoted, prefix := strings.CutSuffix(quoted, "*")
			wanted := strings.ReplaceAll(quoted[1:len(quoted)-1], `""`, `"`)
			return !slices.ContainsFunc(tokens, func(token string) bool { return token == wanted || prefix && strings.HasPrefix(token, wanted) })
		})
	})
}

func TestTheIndexNeverHidesAMatch(t *testing.T) {
	parts := []string{"a", "B", "go", "é", "İ", "я", "1", "international", ".", "/", "_", `"`, "*", "`", "§", " ", "数", "库", "ก", "🎉", "\ufe0f", "ａ"}
	random := rand.New(rand.NewPCG(1, 2))
	matched := 0
	for range 5000 {
		var text []rune
		for range 12 {
			text = append(text, []rune(parts[random.IntN(len(parts))])...)
		}
		start := random.IntN(len(text))
		query := Parse(string(text[start : start+1+random.IntN(len(text)-start)]))
		for _, within := range []Text{{Commands: string(text)}, {Prose: string(text)}} {
			snippet, found := query.Find(within)
			if !found || len(query.terms) != 1 {
				continue
			}
			matched++
			tokens := strings.Fields(within.Tokens())
			if !admits(query.Expression(), tokens) || !admits(query.Rough().Expression(), tokens) || !slices.ContainsFunc(snippet, func(span Fragment) bool { return span.Match }) {
				t.Fatalf("%q in %+v: %s, %v", query.phrase, within, query.Expression(), snippet)
			}
		}
	}
	if matched < 5000 {
		t.Errorf("only %d matched", matched)
	}
}
