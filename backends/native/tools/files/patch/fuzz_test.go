package patch

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"reins/backends/native/tools/files/textfile"
)

func FuzzAHunkKeepsAllOtherLines(f *testing.F) {
	for _, data := range []string{"a\nb\nc\n", "a\r\nb\nc\r\nd", "z\r\n\ta\r\n\tb\r\n", "z\na\r\nb"} {
		for _, body := range []string{" a\n-b\n+x", "@@ a\n+x", "-b\n*** End of File", "-a\n@@\n-b\n+y"} {
			f.Add(data, body)
		}
	}
	f.Fuzz(func(t *testing.T, data, body string) {
		file, undecoded := textfile.Decode([]byte(data))
		sections, err := Parse("*** Begin Patch\n*** Update File: f\n" + body + "\n*** End Patch")
		if undecoded != nil || err != nil {
			return
		}
		after, _, err := Apply(file, sections[0].Hunks)
		if err != nil || !strings.Contains(data, "\n") || data[0] >= 0xEF {
			return
		}
		// All but the lines quoted are still there, in order, with their own endings. Only the last may gain or lose one.
		spare, rest := 0, slices.Collect(strings.Lines(string(after)))
		for _, hunk := range sections[0].Hunks {
			spare += strings.Count(hunk.Old, "\n")
		}
		if !strings.HasSuffix(data, "\n") {
			spare++
		}
		before := slices.Collect(strings.Lines(data))
		kept := make([]int, len(rest)+1)
		for _, line := range before {
			above := slices.Clone(kept)
			for i, other := range rest {
				if kept[i+1] = max(kept[i], above[i+1]); line == other {
					kept[i+1] = above[i] + 1
				}
			}
		}
		if len(before)-kept[len(rest)] > spare {
			t.Fatalf("it became %q", after)
		}
	})
}

func FuzzAPatchOfAWholeFileGivesItsNewText(f *testing.F) {
	f.Add("one\ntwo\nthree", "one\n2\n\nthree")
	f.Add("*** End Patch\n@@", "*** Add File: x\n+y")
	f.Fuzz(func(t *testing.T, before, after string) {
		prefixed := func(prefix, text string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) + "\n" }
		file, err := textfile.Decode([]byte(before + "\n"))
		if err != nil || !textfile.Plain([]byte(before)) || !utf8.ValidString(before) || strings.Contains(after, "\r") || before == after {
			return
		}
		sections, err := Parse("*** Begin Patch\n*** Update File: f\n@@\n" + prefixed("-", before) + prefixed("+", after) + "*** End Patch")
		if err != nil || len(sections) != 1 {
			t.Fatalf("%+v, %v", sections, err)
		}
		if got, _, err := Apply(file, sections[0].Hunks); err != nil || string(got) != after+"\n" {
			t.Errorf("it became %q, %v", got, err)
		}
	})
}
