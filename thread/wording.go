package thread

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Fenced quotes a text in a fence that it cannot close.
func Fenced(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence + "\n"
}

// Count is a number with its noun: "1 file", "3 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

var oneSpan = strings.NewReplacer("`", "'", "\n", " ", "\r", " ")

// Code sets a path or a command in backticks that it cannot close. One of more than so many characters loses its middle.
func Code(text string, most int) string {
	runes := []rune(oneSpan.Replace(text))
	if len(runes) > most {
		runes = slices.Concat(runes[:most/2], []rune("…"), runes[len(runes)-most/2:])
	}
	return "`" + string(runes) + "`"
}

// Path is Code with room for a path.
func Path(path string) string { return Code(path, 200) }

// Paths names the first few and counts the rest.
func Paths(paths []string, most int) string {
	var names []string
	for _, path := range paths[:min(len(paths), most)] {
		names = append(names, Path(path))
	}
	text := strings.Join(names, ", ")
	if len(paths) > most {
		text += fmt.Sprintf(" and %d more", len(paths)-most)
	}
	return text
}

// JSON is a plain value on one line, with <, > and & left readable. It is empty for a value that JSON cannot hold.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(text.String(), "\n")
}
