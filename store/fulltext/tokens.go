package fulltext

import (
	"hash/fnv"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The index holds tokens without positions, so it only names candidates, which Query.Find then checks.
// A change to what is in this file needs a migration that fills the index again.
const (
	// prefixes is how many beginnings of a word are tokens. FTS5 reads a token's items lazily, but all those of a prefix query at once.
	prefixes = 8
	// longestWord is the most characters kept of a word.
	longestWord = 32
	gramMark    = "`"
	scopeMark   = "§"
)

// Tokens returns what the index holds for a text, separated by spaces. A scope is a name by which a query can be narrowed.
func (t Text) Tokens(scopes ...string) string {
	var out strings.Builder
	seen := make(map[string]bool, min(2*len(t.Commands)+len(t.Prose)/2, 4096))
	add := func(token string) (fresh bool) {
		if seen[token] {
			return false
		}
		seen[token] = true
		out.WriteString(token)
		out.WriteByte(' ')
		return true
	}
	for _, scope := range scopes {
		add(scopeToken(scope))
	}
	for chunk := range strings.FieldsSeq(fold(t.Commands)) {
		for size := 1; size <= 3; size++ {
			for gram := range grams(chunk, size) {
				add(gram)
			}
		}
		for joint := range joints(chunk) {
			add(joint)
		}
	}
	for chunk := range strings.FieldsSeq(fold(t.Prose)) {
		for token, isWord := range pieces(chunk) {
			// A beginning that is known came with all the shorter ones.
			for n, fresh := min(prefixes, len(token)), add(token); isWord && fresh && n > 0; n-- {
				if beginning := head(token, n); beginning != token {
					fresh = add(beginning)
				}
			}
		}
	}
	return out.String()
}

func scopeToken(scope string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(scope)) // A hash takes all.
	return scopeMark + strconv.FormatUint(hash.Sum64(), 36)
}

// grams yields a token for each run of that many characters.
func grams(chunk string, size int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range chunk {
			if gram := head(chunk[i:], size); utf8.RuneCountInString(gram) < size || !yield(gramMark+gram) {
				return
			}
		}
	}
}

// pieces yields the tokens of a text without spaces, and whether each is a word. The others are
// each character outside a word, each pair of those, and each joint such as the one in foo.go.
func pieces(chunk string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		var word, single string // the word and the one character just before
		for chunk != "" {
			end := strings.IndexFunc(chunk, func(r rune) bool { return !inWord(r) })
			if end < 0 {
				end = len(chunk)
			}
			if end > 0 {
				if word != "" && !yield(single+head(chunk, 1)+word, false) {
					return
				}
				word, single, chunk = head(chunk[:end], longestWord), "", chunk[end:]
				if !yield(word, true) {
					return
				}
				continue
			}
			next := head(chunk, 1)
			if single != "" {
				if word = ""; !yield(single+next, false) {
					return
				}
			}
			if single, chunk = next, chunk[len(next):]; !yield(next, false) {
				return
			}
		}
	}
}

// joints yields the joints after the first word, which a substring may cut. They tell apart paths whose trigrams are all common.
func joints(chunk string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for token, isWord := range pieces(strings.TrimLeftFunc(chunk, inWord)) {
			if !isWord && utf8.RuneCountInString(token) > 2 && !yield(token) {
				return
			}
		}
	}
}

// head returns the first n characters.
func head(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}
