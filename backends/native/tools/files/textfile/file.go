// Package textfile finds places in a text and changes them, and leaves all other bytes of its file alone. It does no I/O.
package textfile

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var (
	// ErrBinary is for a file that holds no text.
	ErrBinary = errors.New("it is a binary file")
	// ErrEncoding is for a change that could damage a file whose encoding is not known.
	ErrEncoding = errors.New("it is not valid UTF-8 or UTF-16, so this change could damage it. Keep to a small edit of plain ASCII text, or convert the file first")
)

const mark = "\uFEFF"

// File is a text, and what is needed to save it as it was saved before. The zero value is a new file.
type File struct {
	// Text has no byte order mark, and its lines end in "\n".
	Text string

	// raw is Text with the line endings of the file.
	raw, mark string
	wide      encoding.Encoding
	// ending is the file's first line ending, if it has any.
	ending       string
	mixed, lossy bool
}

// Decode fails only with ErrBinary. Bytes that are not UTF-8 stay in the text as they are.
func Decode(data []byte) (File, error) {
	var f File
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		f.wide = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		f.wide = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if f.wide != nil {
		decoded, _ := f.wide.NewDecoder().Bytes(data) // What is invalid is replaced, which the round trip shows.
		again, _ := f.wide.NewEncoder().Bytes(decoded)
		f.lossy, data = !bytes.Equal(again, data), decoded
	}
	if Binary(data) {
		return File{}, ErrBinary
	}
	var marked bool
	if f.raw, marked = strings.CutPrefix(string(data), mark); marked {
		f.mark = mark
	}
	switch first := strings.IndexByte(f.raw, '\n'); {
	case first > 0 && f.raw[first-1] == '\r':
		f.ending = "\r\n"
	case first >= 0:
		f.ending = "\n"
	case strings.Contains(f.raw, "\r"):
		f.ending = "\r"
	}
	f.Text = f.Normal(f.raw)
	f.mixed = len(f.Text) < len(f.raw) && len(f.raw)-len(f.Text) < strings.Count(f.Text, "\n")
	return f, nil
}

// Binary reports whether the start of a file rules out that it is UTF-8 or a single-byte text.
func Binary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 }

// Plain reports whether Decode would leave the data as it is.
func Plain(data []byte) bool {
	return !Binary(data) && bytes.IndexByte(data, '\r') < 0 && (len(data) == 0 || data[0] < 0xEF)
}

// Normal spells line endings as Text does.
func (f File) Normal(text string) string {
	if f.ending == "" {
		return text
	}
	if text = strings.ReplaceAll(text, "\r\n", "\n"); f.ending == "\r" {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

// Rewrite returns the file's bytes with a whole new text.
func (f File) Rewrite(text string) ([]byte, error) {
	if !utf8.ValidString(f.Text) {
		return nil, ErrEncoding
	}
	if f.mark != "" {
		text = strings.TrimPrefix(text, mark)
	}
	return f.splice([]udiff.Edit{{End: len(f.Text), New: f.Normal(text)}}, false)
}

// splice returns the file's bytes after edits of Text, which are in order and apart.
// If padded, they are edits of Text with a line ending added to its last line.
func (f File) splice(edits []udiff.Edit, padded bool) ([]byte, error) {
	usual := f.ending
	if usual == "" {
		usual = "\n"
	}
	if padded {
		f.Text, f.raw = f.Text+"\n", f.raw+usual
	}
	out := []byte(f.mark)
	valid, at, raw := utf8.ValidString(f.Text), 0, f.raw
	// pass moves on to a place in Text, and returns the raw text up to there.
	pass := func(to int) string {
		size := 0
		for line := range strings.Lines(f.Text[at:to]) {
			if size += len(line); strings.HasSuffix(line, "\n") && strings.HasPrefix(raw[size-1:], "\r\n") {
				size++
			}
		}
		passed := raw[:size]
		at, raw = to, raw[size:]
		return passed
	}
	for _, edit := range f.narrow(edits, f.mixed || !valid) {
		if f.lossy || !valid && !f.safeInAnyEncoding(edit) {
			return nil, ErrEncoding
		}
		out = append(out, pass(edit.Start)...)
		// A new line ends like the one that it replaces, or else like its neighbour.
		ending, replaced := usual, raw
		left := strings.Count(f.Text[edit.Start:edit.End], "\n") + 1
		if strings.HasSuffix(f.Text[:edit.End], "\n") && left > 1 {
			left--
		}
		for line := range strings.Lines(edit.New) {
			line, ends := strings.CutSuffix(line, "\n")
			if out = append(out, line...); !ends {
				break
			}
			if f.mixed && left > 0 {
				if old, rest, found := strings.Cut(replaced, "\n"); found {
					ending, replaced, left = old[len(strings.TrimSuffix(old, "\r")):]+"\n", rest, left-1
				}
			}
			out = append(out, ending...)
		}
		pass(edit.End)
	}
	out = append(out, raw...)
	if padded {
		if raw == "" && f.mixed { // The last line is another now.
			usual = "\n"
			if bytes.HasSuffix(out, []byte("\r\n")) {
				usual = "\r\n"
			}
		}
		out = bytes.TrimSuffix(out, []byte(usual))
	}
	if f.wide != nil {
		return f.wide.NewEncoder().Bytes(out)
	}
	return out, nil
}

// narrow leaves out of the edits, if need be, the lines that they quote but keep.
func (f File) narrow(edits []udiff.Edit, needed bool) (narrowed []udiff.Edit) {
	if !needed {
		return edits
	}
	for _, edit := range edits {
		for _, part := range udiff.Lines(f.Text[edit.Start:edit.End], edit.New) {
			narrowed = append(narrowed, udiff.Edit{Start: edit.Start + part.Start, End: edit.Start + part.End, New: part.New})
		}
	}
	return narrowed
}

// safeInAnyEncoding holds for ASCII, unless its first byte may be the second half of a character, as in Shift JIS.
func (f File) safeInAnyEncoding(edit udiff.Edit) bool {
	return !slices.ContainsFunc([]byte(f.Text[max(edit.Start-1, 0):edit.End]+edit.New), func(c byte) bool { return c >= utf8.RuneSelf })
}
