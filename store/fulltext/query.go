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
	rough bool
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
	within := allScopes(scopes)
	var all []string
	for _, term := range q.terms[:min(len(q.terms), mostTerms)] {
		term = head(term, 100)
		all = append(all, "("+within+strings.Join(inCommands(term), " AND ")+" OR "+within+strings.Join(q.inProse(term), " AND ")+")")
	}
	return strings.Join(all, " AND ")
}

// InCommands is Expression for commands and paths alone.
func (q Query) InCommands(scopes ...string) string {
	var all []string
	for _, term := range q.terms[:min(len(q.terms), mostTerms)] {
		all = append(all, inCommands(head(term, 100))...)
	}
	return allScopes(scopes) + strings.Join(all, " AND ")
}

// AnyOf is the scope of the items that have one of those.
func AnyOf(scopes ...string) string { return strings.Join(scopes, "\x00") }

func allScopes(scopes []string) (within string) {
	for _, scope := range scopes {
		var tokens []string
		for one := range strings.SplitSeq(scope, "\x00") {
			tokens = append(tokens, quote(scopeToken(one)))
		}
		within += "(" + strings.Join(tokens, " OR ") + ") AND "
	}
	return within
}

// Rough returns the query with long words cut to a token of the index. That has more candidates, but FTS5 need not read them all first.
func (q Query) Rough() Query {
	q.rough = true
	return q
}

// inCommands and inProse leave out tokens that others imply: a search costs as much as its tokens are common.
func inCommands(term string) []string {
	tokens := sample(slices.Collect(joints(term)), mostTokens)
	all := slices.Collect(grams(term, min(3, utf8.RuneCountInString(term))))
	if len(tokens) == 0 {
		tokens = sample(all, mostTokens)
	} else {
		// The joints say nothing of the first word, and little of the last.
		first := utf8.RuneCountInString(term) - utf8.RuneCountInString(strings.TrimLeftFunc(term, inWord))
		tokens = append(append(tokens, sample(all[:min(first, len(all))], 3)...), all[len(all)-1])
	}
	for i, token := range tokens {
		tokens[i] = quote(token)
	}
	return tokens
}

func (q Query) inProse(term string) []string {
	var pairs, others []string
	for token, isWord := range pieces(term) {
		switch length := utf8.RuneCountInString(token); {
		case isWord && length > prefixes && q.rough:
			others = append(others, quote(head(token, prefixes)))
		case isWord && length > prefixes:
			others = append(others, quote(token)+"*")
		case !isWord && length > 1:
			pairs = append(pairs, quote(token))
		default:
			others = append(others, quote(token))
		}
	}
	if len(pairs) > 1 {
		others = others[len(others)-1:]
	}
	return append(sample(pairs, mostTokens), sample(others, mostTokens)...)
}

func quote(token string) string { return `"` + strings.ReplaceAll(token, `"`, `""`) + `"` }

// sample returns the tokens, or an even sample of too many.
func sample(tokens []string, most int) []string {
	kept := make([]string, min(len(tokens), most))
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
