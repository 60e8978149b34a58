// Package redact keeps secrets out of what a model is sent.
package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// ShortestLiteral keeps stand-ins, such as the key "ollama" of a local server, from being hidden wherever they occur.
const ShortestLiteral = 12

// Redactor replaces secrets by marks. It is safe for concurrent use, and cheap to make.
type Redactor struct{ known []string }

// New returns a redactor that also knows those literal secrets, such as the providers' keys.
func New(known ...string) *Redactor {
	r := &Redactor{}
	for _, secret := range known {
		for line := range strings.Lines(secret) {
			r.known = append(r.known, strings.TrimSpace(line))
		}
	}
	return r
}

// span is where a secret is in a text. It never crosses the end of a line.
type span struct {
	start, end int
	kind       string
}

// Redact returns the text with a mark in place of each secret. It keeps the number of lines.
// One secret gets the same mark for as long as the process lives.
func (r *Redactor) Redact(text string) string {
	// Hiding one secret can bring out its neighbour.
	for {
		spans := r.find(text)
		if len(spans) == 0 {
			return text
		}
		var hidden strings.Builder
		at := 0
		for _, s := range spans {
			hidden.WriteString(text[at:s.start])
			hidden.WriteString(markFor(text[s.start:s.end], s.kind))
			at = s.end
		}
		text = hidden.String() + text[at:]
	}
}

// Places returns the start and end of each secret in the text, in order.
func (r *Redactor) Places(text string) (places [][2]int) {
	for _, s := range r.find(text) {
		places = append(places, [2]int{s.start, s.end})
	}
	return places
}

// find returns the secrets in order and apart from each other.
func (r *Redactor) find(text string) []span {
	spans := privateKeys(text)
	// What a rule knows by its surroundings is hidden also where it stands alone.
	literals := map[string]string{}
	for _, s := range detected(text) {
		spans = append(spans, s)
		literals[text[s.start:s.end]] = s.kind
	}
	for _, secret := range r.known {
		literals[secret] = cmp.Or(literals[secret], "key")
	}
	for secret, kind := range literals {
		spans = append(spans, occurrences(text, secret, kind)...)
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })

	var apart []span
	marks := wholeMark().FindAllStringIndex(text, -1)
	for _, s := range spans {
		for len(marks) > 0 && marks[0][1] <= s.start {
			marks = marks[1:]
		}
		switch last := len(apart) - 1; {
		case len(marks) > 0 && marks[0][0] < s.end:
		case last >= 0 && s.start < apart[last].end:
			apart[last].end = max(apart[last].end, s.end)
		default:
			apart = append(apart, s)
		}
	}
	return apart
}

func occurrences(text, secret, kind string) (spans []span) {
	for at := 0; len(secret) >= ShortestLiteral; {
		i := strings.Index(text[at:], secret)
		if i < 0 {
			break
		}
		at += i + len(secret)
		spans = append(spans, span{at - len(secret), at, kind})
	}
	return spans
}

// Restore turns the marks in a text from the model back into the secrets that they stand for in original, the
// file being changed. Any other mark is an error for the model, unless original holds that very text.
func (r *Redactor) Restore(text, original string) (string, error) {
	restored := wholeMark().ReplaceAllStringFunc(text, func(mark string) string {
		if secret, made := secretOf(mark); made && !strings.Contains(original, mark) && strings.Contains(original, secret) {
			return secret
		}
		return mark
	})
	for _, mark := range bareMark().FindAllString(restored, -1) {
		if !strings.Contains(original, mark) {
			return "", fmt.Errorf("[%s] is a redaction mark, and stands for no secret of this file. "+
				"To keep a secret that is in the file, read the file again and copy its mark whole. To add one, ask the user to put it there", mark)
		}
	}
	return restored, nil
}

// Refuse is an error for the model if the text, such as a command, holds a mark, whichever process made it.
func Refuse(text string) error {
	if mark := bareMark().FindString(text); mark != "" {
		return fmt.Errorf("[%s] is a redaction mark, not the secret that it hides. Refer to the variable or file that holds the secret instead", mark)
	}
	return nil
}
