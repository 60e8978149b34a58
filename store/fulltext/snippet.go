package fulltext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A snippet has about this many characters before its match, and this many in all.
const (
	snippetLead   = 30
	snippetLength = 160
)

// Snippet is one line of text with its matches marked. It holds no control character.
type Snippet []Fragment

func (s Snippet) String() string {
	var text strings.Builder
	for _, span := range s {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Fragment is a run of a snippet's text.
type Fragment struct {
	Text  string `json:"text"`
	Match bool   `json:"match,omitempty"`
}

// snippet returns the line around a place in f.folded, with every term marked.
func (q Query) snippet(f field, at int) Snippet {
	start := f.unfold(at)
	for n := 0; start > 0 && f.text[start-1] != '\n' && n < 2*snippetLead && (n < snippetLead || f.text[start-1] != ' '); n++ {
		_, size := utf8.DecodeLastRuneInString(f.text[:start])
		start -= size
	}
	rest, _, _ := strings.Cut(f.text[start:], "\n")
	shown := head(rest, snippetLength)
	line := strings.Join(strings.FieldsFunc(shown, func(r rune) bool { return foldRune(r) == ' ' || unicode.Is(unicode.Bidi_Control, r) }), " ")
	if start > 0 && f.text[start-1] != '\n' {
		line = "…" + line
	}
	if len(shown) < len(rest) {
		line += "…"
	}
	return q.mark(newField(line, f.anywhere))
}

func (q Query) mark(f field) Snippet {
	marked := make([]bool, len(f.text))
	for _, term := range q.terms {
		for at := f.index(term, 0); at >= 0; at = f.index(term, at+len(term)) {
			for i, end := f.unfold(at), f.unfold(at+len(term)); i < end; i++ {
				marked[i] = true
			}
		}
	}
	var spans Snippet
	for start, end := 0, 1; end <= len(marked); end++ {
		if end == len(marked) || marked[end] != marked[start] {
			spans, start = append(spans, Fragment{Text: f.text[start:end], Match: marked[start]}), end
		}
	}
	return spans
}

// unfold returns the place in text of a place in folded.
func (f field) unfold(at int) int {
	for i, r := range f.text {
		if r = foldRune(r); r >= 0 {
			if at <= 0 {
				return i
			}
			at -= utf8.RuneLen(r)
		}
	}
	return len(f.text)
}
