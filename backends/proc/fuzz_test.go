package proc

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// A whole object is passed on before its line ends, so only lines that hold no more than one must come out the same.
func FuzzLinesAreTheSameInAnyPieces(f *testing.F) {
	for _, output := range []string{"{\"a\":{\"b\":\"}\"}}\r\n\n{}\n", "banner\n{\"cut\":", "{}"} {
		f.Add(output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		read := func(from io.Reader) (lines []string) {
			scanner := bufio.NewScanner(from)
			scanner.Buffer(nil, len(output)+1)
			for scanner.Split(newLineSplitter()); scanner.Scan(); {
				if line := strings.TrimSpace(scanner.Text()); line != "" {
					lines = append(lines, line)
				}
			}
			return lines
		}
		whole, pieces := read(strings.NewReader(output)), read(iotest.OneByteReader(strings.NewReader(output)))
		squeezed := func(lines []string) string { return strings.Join(strings.Fields(strings.Join(lines, "")), "") }
		if len(pieces) == len(whole) && !slices.Equal(pieces, whole) || strings.ToValidUTF8(output, "") == output && squeezed(pieces) != squeezed([]string{output}) {
			t.Errorf("whole %q, in pieces %q", whole, pieces)
		}
	})
}
