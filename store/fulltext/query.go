package fulltext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The index is asked about this many terms of a query, and this many tokens of a term. Find checks them all.
const (
	mostTerms  = 8
	mostTokens = 8
)

// Query is typed text. An item matches if it holds each part between spaces. No character has a special meaning.
type Query struct {
	phrase string
	// terms are folded and distinct, longest first.
	terms []string
}

// Parse reads any text as a query.
func Parse(text string) Query {
	terms := strings.Fields(fold(norm.NFC.String(strings.ToValidUTF8(text, ""))))
	phrase := strings.Join(terms, " ")
	slices.Sort(terms)
	slices.SortStableFunc(terms, func(a, b string) int { return len(b) - len(a) })
	return Query{phrase: phrase, terms: slices.Compact(terms)}
}

// Empty reports whether there is nothing to look for.
func (q Query) Empty() bool { return len(q.terms) == 0 }

// Expression returns the FTS5 query for the candidates that have all those scopes. The query must not be empty.
func (q Query) Expression(scopes ...string) string {
	// FTS5 takes each bracket to its next match before it looks outside, so each has the scopes.
	var within string
	for _, scope := range scopes {
		within += quote(scopeToken(scope)) + " AND "
	}
	var all []string
	for _, term := range q.terms[:min(len(q.terms), mostTerms)] {
		term = head(term, 100)
		var inCommands, inProse []string
		for gram := range grams(term, min(3, utf8.RuneCountInString(term))) {
			inCommands = append(inCommands, quote(gram))
		}
		inCommands = sample(inCommands)
		for joint := range joints(term) {
			inCommands = append(inCommands, quote(joint))
		}
		var unfinished bool
		for token, isWord := range pieces(term) {
			inProse, unfinished = append(inProse, quote(token)), isWord && utf8.RuneCountInString(token) > prefixes
		}
		if unfinished {
			inProse[len(inProse)-1] += "*"
		}
		all = append(all, "("+within+strings.Join(inCommands, " AND ")+" OR "+within+strings.Join(sample(inProse), " AND ")+")")
	}
	return strings.Join(all, " AND ")
}

func quote(token string) string { return `"` + strings.ReplaceAll(token, `"`, `""`) + `"` }

// sample returns the tokens, or an even sample of too many.
func sample(tokens []string) []string {
	kept := make([]string, min(len(tokens), mostTokens))
	for i := range kept {
		kept[i] = tokens[i*(len(tokens)-1)/max(len(kept)-1, 1)]
	}
	return kept
}

// field is one part of a Text, ready to be searched.
type field struct {
	text, folded string
	anywhere     bool
}

func newField(text string, anywhere bool) field { return field{text, fold(text), anywhere} }

// index returns the first place in folded, from that one on, where a term matches, or -1.
func (f field) index(term string, from int) int {
	first, _ := utf8.DecodeRuneInString(term)
	for {
		found := strings.Index(f.folded[from:], term)
		if found < 0 {
			return -1
		}
		from += found
		if before, _ := utf8.DecodeLastRuneInString(f.folded[:from]); f.anywhere || !inWord(first) || !inWord(before) {
			return from
		}
		from++
	}
}

// Find reports whether a text matches, with a line of it around the best match.
func (q Query) Find(text Text) (snippet Snippet, found bool) {
	fields := []field{newField(text.Commands, true), newField(text.Prose, false)}
	for _, term := range q.terms {
		if fields[0].index(term, 0) < 0 && fields[1].index(term, 0) < 0 {
			return nil, false
		}
	}
	for _, term := range append([]string{q.phrase}, q.terms...) {
		for _, f := range fields {
			if at := f.index(term, 0); at >= 0 {
				return q.snippet(f, at), true
			}
		}
	}
	return nil, false
}
