package files

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// matcher finds the lines that match an expression. As regexp is slow, it tries only those that hold a needle.
type matcher struct {
	expression *regexp.Regexp
	// Each match holds one of the needles, if there are any. If folded, it does so once it is in lower case.
	needles []string
	folded  bool
}

func newMatcher(pattern string) (*matcher, error) {
	expression, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fmt.Errorf(`%w. The syntax is RE2, with no lookaround or backreferences; put \ before a literal ( [ { . * + ? |`, err)
	}
	m := &matcher{expression: expression}
	tree, _ := syntax.Parse(pattern, syntax.Perl) // It has just compiled.
	m.needles = m.required(tree)
	for i, needle := range m.needles {
		if strings.Contains(needle, "\n") {
			return nil, errors.New("a match cannot span lines. Search for one line, and set context")
		}
		if m.folded {
			m.needles[i] = string(lower(nil, []byte(needle)))
		}
	}
	return m, nil
}

// required returns texts of which every match holds one, or nil.
func (m *matcher) required(tree *syntax.Regexp) (needles []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		folds := tree.Flags&syntax.FoldCase != 0
		if slices.ContainsFunc(tree.Rune, func(c rune) bool { return c == utf8.RuneError || folds && c >= utf8.RuneSelf }) {
			return nil
		}
		m.folded = m.folded || folds
		return []string{string(tree.Rune)}
	case syntax.OpCapture, syntax.OpPlus:
		return m.required(tree.Sub[0])
	case syntax.OpConcat:
		best := 0
		for _, sub := range tree.Sub {
			if some := m.required(sub); some != nil {
				if shortest := len(slices.MinFunc(some, func(a, b string) int { return len(a) - len(b) })); shortest > best {
					needles, best = some, shortest
				}
			}
		}
	case syntax.OpAlternate:
		for _, sub := range tree.Sub {
			some := m.required(sub)
			if some == nil {
				return nil
			}
			needles = append(needles, some...)
		}
	}
	return needles
}

// lower folds ASCII only, which keeps every byte in its place.
func lower(buffer, text []byte) []byte {
	buffer = append(buffer[:0], text...)
	for i, c := range buffer {
		var shift byte
		if c-'A' < 26 {
			shift = 'a' - 'A'
		}
		buffer[i] = c + shift
	}
	return buffer
}

// match calls found with the index of each line that matches. It reuses scratch.
func (m *matcher) match(text []byte, scratch *[]byte, found func(index int)) {
	haystack := text
	if m.folded && m.needles != nil {
		*scratch = lower(*scratch, text)
		haystack = *scratch
	}
	next := slices.Repeat([]int{-1}, len(m.needles))
	for at, counted, index := 0, 0, 0; at < len(text); {
		if m.needles != nil {
			for i, needle := range m.needles {
				if next[i] >= at {
					continue
				}
				if next[i] = at + bytes.Index(haystack[at:], []byte(needle)); next[i] < at {
					next[i] = len(text)
				}
			}
			first := slices.Min(next)
			if first == len(text) {
				return
			}
			at += bytes.LastIndexByte(text[at:first], '\n') + 1
		}
		line, _, _ := bytes.Cut(text[at:], []byte("\n"))
		if m.expression.Match(bytes.TrimSuffix(line, []byte("\r"))) {
			index, counted = index+bytes.Count(text[counted:at], []byte("\n")), at
			found(index)
		}
		at += len(line) + 1
	}
}
