package textfile

import (
	"strings"
	"testing"
)

func FuzzReplaceKeepsAllOtherBytes(f *testing.F) {
	for _, data := range []string{"a\nb\nc\n", "a\r\nb\nc", "\uFEFFa\r\nb\r\n", "a\rb\rc", "\xE9\n\na\nb\n", " a\n b", "\xFF\xFEa\x00\n\x00b\x00"} {
		f.Add(data, "a\nb", "a\nx\ny")
	}
	f.Fuzz(func(t *testing.T, data, old, replacement string) {
		file, err := Decode([]byte(data))
		if err != nil || old == "" {
			return
		}
		Explain(file.Text, old, replacement)
		if same, err := file.Rewrite(file.Text); err == nil && string(same) != data && !strings.Contains(file.Text, "\r") && !strings.HasPrefix(file.Text, mark) {
			t.Fatalf("its own text makes it %q", same)
		}
		replaced, err := file.Replace(old, replacement, false, func(string) [][2]int { return nil })
		if err != nil || replaced.Inexact || file.wide != nil || strings.Contains(old+replacement, "\r") {
			return
		}
		// The match is found again in the bytes themselves, by counting line endings.
		rawOffset := func(offset int) (at int) {
			for at = len(file.mark); offset > 0; offset-- {
				if strings.HasPrefix(data[at:], "\r\n") {
					at++
				}
				at++
			}
			return at
		}
		start := strings.Index(file.Text, old)
		head, tail := data[:rawOffset(start)], data[rawOffset(start+len(old)):]
		middle, keptHead := strings.CutPrefix(string(replaced.Data), head)
		middle, keptTail := strings.CutSuffix(middle, tail)
		if !keptHead || !keptTail || file.Normal(middle) != replacement {
			t.Fatalf("it became %q", replaced.Data)
		}
	})
}
