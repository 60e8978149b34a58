// Package terminal makes untrusted text safe to print.
package terminal

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

func isControl(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// Plain takes escape sequences and control characters out of text.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return -1
		}
		return r
	}, ansi.Strip(text))
}

// Line is Plain for a cell or a heading.
func Line(text string) string { return strings.Join(strings.Fields(Plain(text)), " ") }

// Spelled writes out, as JSON does, what a terminal would obey or hide. Unlike Plain, it leaves nothing out.
func Spelled(text string) string {
	var out strings.Builder
	for _, r := range text {
		if isControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// PrintJSON prints plain data as one line of stdout.
func PrintJSON(value any) {
	line, _ := json.Marshal(value) // Plain data cannot fail.
	fmt.Println(Spelled(string(line)))
}
