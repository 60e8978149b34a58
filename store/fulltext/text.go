// Package fulltext decides what a search finds: the text of an item, its tokens in the index, and where a query occurs in it.
package fulltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"reins/thread"
)

// The most bytes searched of a command, and of any other one text. Of a longer one it is half from each end.
const (
	longestCommand = 32 << 10
	longestText    = 256 << 10
)

// Text is what can be found of an item, free of terminal escapes and of providers' keys.
type Text struct {
	// Commands holds commands and paths, which match by substring.
	Commands string
	// Prose holds the rest, which matches from the start of a word.
	Prose string
}

// Of returns the text of a whole item. A handoff has none, as it only repeats other items.
func Of(item thread.Item) Text {
	commands, prose := partsOf(item)
	return Text{Commands: join(commands, longestCommand), Prose: join(prose, longestText)}
}

// Redacted is Of with each part redacted while it is still whole.
func Redacted(item thread.Item, redact func(string) string) Text {
	commands, prose := partsOf(item)
	for _, parts := range [][]string{commands, prose} {
		for i, part := range parts {
			parts[i] = redact(ansi.Strip(strings.ToValidUTF8(part, "")))
		}
	}
	return Text{Commands: join(commands, longestCommand), Prose: join(prose, longestText)}
}

func partsOf(item thread.Item) (commands, prose []string) {
	if item.Kind == thread.ItemHandoff {
		return nil, nil
	}
	commands, prose = []string{}, []string{item.Text}
	for _, attachment := range item.Attachments {
		commands = append(commands, attachment.Name)
	}
	for _, question := range item.Questions {
		prose = append(append(prose, question.Text), question.Answer...)
	}
	if problem := item.Problem; problem != nil {
		prose = append(prose, problem.Error(), problem.Detail)
	}
	if call := item.Call; call != nil {
		commands = append(append(commands, call.Title, call.URL), call.Paths...)
		var patches []string
		for _, diff := range call.Diffs {
			commands, patches = append(commands, diff.Path, diff.MovedTo), append(patches, diff.Patch)
		}
		prose = append(prose, call.Output, call.Description, strings.Join(patches, "\n"))
	}
	return commands, prose
}

func join(parts []string, longest int) string {
	var kept []string
	for _, part := range parts {
		if len(part) > longest {
			part = part[:longest/2] + "\n" + part[len(part)-longest/2:]
		}
		if part = strings.ToValidUTF8(part, ""); strings.Contains(part, "\x1b") {
			part = ansi.Strip(part)
		}
		if part = thread.HideKeys(part); part != "" && !slices.Contains(kept, part) {
			kept = append(kept, part)
		}
	}
	return norm.NFC.String(strings.Join(kept, "\n"))
}

// fold drops the differences that a search ignores from a text in NFC.
func fold(text string) string { return strings.Map(foldRune, text) }

// foldRune returns a character without its case, width or accents, a space for a control, and -1 for a mere accent.
func foldRune(r rune) rune {
	switch {
	case r <= ' ' || r == 0x7f:
		return ' '
	case r < utf8.RuneSelf:
		return unicode.ToLower(r)
	case isAccent(r) || r == 0xfe0e || r == 0xfe0f:
		return -1
	case unicode.IsSpace(r) || unicode.IsControl(r):
		return ' '
	case r >= 0xff01 && r <= 0xff5e:
		r = width.LookupRune(r).Narrow()
	case r < 0x2000:
		parts := norm.NFD.PropertiesString(string(r)).Decomposition()
		if last, _ := utf8.DecodeLastRune(parts); isAccent(last) {
			r, _ = utf8.DecodeRune(parts)
		}
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

func isAccent(r rune) bool { return r >= 0x300 && r <= 0x36f }

// inWord reports whether a folded character joins its neighbours in a word. Those of scripts that do not space their words stand alone.
func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= 'a' && r <= 'z' || r >= '0' && r <= '9'
	}
	return r < 0x2e80 && unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}
