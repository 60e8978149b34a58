// Package usertext turns what users save or type into text, whichever editor or shell wrote it.
package usertext

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Reader drops a byte order mark, and makes UTF-8 of the UTF-16 that one announces. Other bytes pass as they are.
func Reader(saved io.Reader) io.Reader {
	return transform.NewReader(saved, unicode.BOMOverride(transform.Nop))
}

// Plain is Reader for a whole text, whose lines then end in LF.
func Plain[T string | []byte](saved T) string {
	text, _ := io.ReadAll(Reader(strings.NewReader(string(saved)))) // Memory can be read.
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Line is the number of the line that holds the byte at an offset.
func Line(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

// CheckUTF8 names the first line that is in another encoding.
func CheckUTF8(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) {
			return fmt.Errorf("line %d is not UTF-8", number)
		}
	}
	return nil
}

// CheckJSON names the line at which a text stops being JSON, or has bytes that decoding would replace without a word.
func CheckJSON(text string) error {
	if syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); bad {
		return fmt.Errorf("line %d: %w", Line(text, max(0, int(syntax.Offset)-1)), syntax)
	}
	return CheckUTF8(text)
}
