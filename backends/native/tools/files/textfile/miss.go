package textfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"reins/thread"
)

// Explain tells a model why old was not found in the text, and what is there instead.
func Explain(text, old, replacement string) string {
	lines, sought := Split(text), Split(old)
	first := slices.IndexFunc(sought, func(line string) bool { return !blank(line) })
	if first < 0 {
		return "It holds only space: quote some text with it."
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Its first line is: %s\n", Cut(sought[first], 200))
	if at := strings.Index(text, replacement); at >= 0 && strings.TrimSpace(replacement) != "" && !strings.Contains(old, replacement) {
		fmt.Fprintf(&out, "The new text is already there, at line %d, so the change may have been made.\n", 1+strings.Count(text[:at], "\n"))
	}
	if regexp.MustCompile(`^ *\d+\t`).MatchString(sought[first]) {
		out.WriteString("Leave out the line numbers and the tab after them: they are not in the file.\n")
	}
	if strings.Contains(old, "\uFFFD") && !utf8.ValidString(text) {
		return out.String() + "The file is not valid UTF-8, and \uFFFD stands for bytes that cannot be quoted. Quote only ASCII text."
	}
	start, found := nearest(lines, sought, first)
	if !found {
		return out.String() + "Nothing in the file is like it. Read the file, and copy the text exactly."
	}
	differs := max(start, 0)
	for differs < min(len(lines), start+len(sought))-1 && lines[differs] == sought[differs-start] {
		differs++
	}
	fmt.Fprintf(&out, "The nearest lines, which first differ at line %d:", differs+1)
	for i := max(start-1, differs-8, 0); i < min(start+len(sought)+1, differs+12, len(lines)); i++ {
		fmt.Fprintf(&out, "\n%d\t%s", i+1, Cut(lines[i], 400))
	}
	return out.String()
}

// nearest returns where the lines sought would start if most of them were in place, or else where the first of them has most words in common.
func nearest(lines, sought []string, first int) (start int, found bool) {
	places := map[string][]int{}
	for i, line := range sought[:min(len(sought), 200)] {
		// A lone bracket says nothing about the place.
		if line = strings.Trim(line, space); len(line) > 3 {
			places[line] = append(places[line], i)
		}
	}
	scores, best := map[int]int{}, 0
	add := func(at, points int) {
		if scores[at] += points; scores[at] > best {
			start, best = at, scores[at]
		}
	}
	words := strings.FieldsFunc(Cut(sought[first], 200), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	for i, line := range lines {
		line = strings.Trim(line, space)
		for _, place := range places[line] {
			add(i-place, len(line))
		}
		for _, word := range words {
			if strings.Contains(line, word) {
				add(i-first, len(word))
			}
		}
	}
	return start, best > 0
}

// Cut returns valid UTF-8 of about that many bytes at most, with an ellipsis in place of the rest.
func Cut(line string, size int) string { return strings.ToValidUTF8(thread.Head(line, size), "\uFFFD") }
