package mcp

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

var fillers = []string{"a", "an", "and", "for", "from", "in", "my", "of", "on", "one", "or", "s", "that", "the", "to", "with"}

// index weighs each word of a tool by where it stands. A word counts for more in a short name.
func (t *tool) index() map[string]float64 {
	weights := map[string]float64{}
	add := func(found []string, weight float64) {
		for _, word := range found {
			weights[word] += weight
		}
	}
	name := words(t.own)
	add(name, 2+2/float64(max(len(name), 1)))
	add(words(t.server.name), 1)
	add(words(t.Description), 1)
	add(words(string(t.Schema)), 0.3)
	return weights
}

// rank returns the tools that match, best first. Rare words count most, and a tool's very name most of all.
func rank(all []*tool, query string) []*tool {
	scores := map[*tool]float64{}
	for _, word := range slices.DeleteFunc(words(query), func(word string) bool { return slices.Contains(fillers, word) }) {
		weights := map[*tool]float64{}
		for _, t := range all {
			if weight := t.weightOf(word); weight > 0 {
				weights[t] = weight
			}
		}
		rarity := math.Log(1 + float64(len(all))/float64(len(weights)))
		for t, weight := range weights {
			scores[t] += weight * rarity
		}
	}
	var ranked []*tool
	for _, t := range all {
		if t.isNamed(query) {
			scores[t] = math.Inf(1)
		}
		if scores[t] > 0 {
			ranked = append(ranked, t)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *tool) int { return cmp.Compare(scores[b], scores[a]) })
	return ranked
}

// weightOf also counts, for less, a word that begins like the one sought, as "repo" and "repository" do.
func (t *tool) weightOf(sought string) float64 {
	best := t.words()[sought]
	for word, weight := range t.words() {
		if min(len(word), len(sought)) >= 4 && (strings.HasPrefix(word, sought) || strings.HasPrefix(sought, word)) {
			best = max(best, weight/2)
		}
	}
	return best
}

// words returns the distinct words of a text or of a name in any case, in lower case and without a plural's "s".
func words(text string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(last) || unicode.Is(unicode.Han, r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	found := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range found {
		if len(word) > 3 {
			found[i] = strings.TrimSuffix(word, "s")
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
