package thread

import (
	"slices"
	"strings"
)

// The most bytes of each part that a brief item carries.
const (
	briefText    = 4 << 10
	briefJSON    = 1 << 10
	briefPatches = 8 << 10
)

// Brief returns the copy of an item that lists carry: its large parts are cut
// or left out, and then it is marked Clipped. Of an output it keeps the end.
func (it Item) Brief() Item {
	if len(it.Raw) > briefJSON || it.Raw != "" && it.Call != nil {
		it.Raw, it.Clipped = "", true
	}
	if it.Kind == ItemHandoff && it.From == "" && len(it.Text) > briefJSON {
		it.Text, it.Clipped = "", true
	}
	if it.Call == nil {
		return it
	}
	call := *it.Call
	it.Call = &call
	if len(call.Title) > briefText {
		call.Title, it.Clipped = strings.ToValidUTF8(call.Title[:briefText], ""), true
	}
	if len(call.Input) > briefJSON {
		call.Input, it.Clipped = "", true
	}
	if len(call.Output) > briefText {
		call.Output, it.Clipped = Tail(call.Output, briefText), true
	}
	call.Diffs = slices.Clone(call.Diffs)
	room := briefPatches
	for i := range call.Diffs {
		if room -= len(call.Diffs[i].Patch); room < 0 {
			call.Diffs[i].Patch, it.Clipped = "", true
		}
	}
	return it
}

// Head returns a text of at most n bytes as it is, and of a longer one the first n and an ellipsis.
func Head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}

// Tail returns at most the last n bytes of text, from the start of a line if one begins early in them.
func Tail(text string, n int) string {
	if len(text) <= n {
		return text
	}
	tail := text[len(text)-n:]
	return strings.ToValidUTF8(tail[strings.IndexByte(tail[:n/2], '\n')+1:], "")
}

// Headline returns the first non-blank line of text, cut to at most n characters.
func Headline(text string, n int) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	runes := []rune(HideKeys(strings.Join(strings.Fields(line[:min(len(line), 8*n)]), " ")))
	if len(runes) > n {
		return strings.TrimSpace(string(runes[:n-1])) + "…"
	}
	return string(runes)
}

// Ends returns a text of at most n bytes as it is. Of a longer one it keeps the head and the tail, around a line that says gap.
func Ends(text string, n int, gap string) string {
	if len(text) <= n {
		return text
	}
	head := text[:n/2]
	if end := strings.LastIndexByte(head, '\n'); end > n/4 {
		head = head[:end]
	}
	return strings.ToValidUTF8(head, "") + "\n[… " + gap + " …]\n" + Tail(text, n/2)
}
