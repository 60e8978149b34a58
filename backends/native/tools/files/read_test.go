package files

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"reins/backends/native/tools"
)

func TestTheDefinitionsAreSmall(t *testing.T) {
	size := 0
	for _, tool := range Tools() {
		encoded, _ := json.Marshal(tool.Tool)
		size += len(encoded)
	}
	if t.Log(size); size > 4200 {
		t.Errorf("they take %d bytes", size)
	}
}

func TestReadPagesThroughAWholeFile(t *testing.T) {
	var content, got strings.Builder
	for i := range 9000 {
		fmt.Fprintf(&content, "line %d\n", i)
	}
	s := newScene(t, map[string]string{"f": content.String(), "empty": ""})
	next := regexp.MustCompile(`\[Lines \d+-\d+ of 9000. Go on with offset (\d+).\]\n$`)
	for offset := 1; offset > 0; {
		result := s.ok("read", args{"path": "f", "offset": offset})
		if len(result.Text) > tools.Longest || !result.Redacted || !result.Repeatable {
			t.Fatalf("gave %d bytes, redacted %v, repeatable %v", len(result.Text), result.Redacted, result.Repeatable)
		}
		got.WriteString(next.ReplaceAllString(result.Plain, ""))
		offset = 0
		if match := next.FindStringSubmatch(result.Text); match != nil {
			offset, _ = strconv.Atoi(match[1])
		}
	}
	if got.String() != content.String() {
		t.Error("the pages are not the file")
	}
	s.gives("read", args{"path": "f", "offset": 3, "limit": 1}, "3\tline 2\n[Lines 3-3 of 9000. Go on with offset 4.]\n")
	s.gives("read", args{"path": "empty"}, "[The file is empty.]")
	s.fails("read", args{"path": "f", "offset": 9001}, "last line, 9000")
}

func TestALongLineIsCutButReachable(t *testing.T) {
	long := "x" + strings.Repeat("é", 40000)
	s := newScene(t, map[string]string{"f": long + "\nnext\n"})
	cut := regexp.MustCompile(`\[… \d+ more bytes: read with offset 1, column (\d+)\]`)
	got := ""
	for column := 0; ; {
		line, _, _ := strings.Cut(s.ok("read", args{"path": "f", "column": column}).Plain, "\n")
		got += cut.ReplaceAllString(line, "")
		match := cut.FindStringSubmatch(line)
		if match == nil {
			break
		}
		column, _ = strconv.Atoi(match[1])
	}
	if got != long {
		t.Errorf("got %d of %d bytes", len(got), len(long))
	}
}

func TestAHugeFileIsReadAndSearchedInParts(t *testing.T) {
	const lines = largest / 100
	s := newScene(t, map[string]string{"log": "\uFEFFfirst\r\n" + strings.Repeat(strings.Repeat("-", 100)+"\r\n", lines) + "last\r\n"})
	s.gives("read", args{"path": "log", "limit": 1}, "1\tfirst\n[Lines 1-1 of a file of 16.3 MB. Go on with offset 2.]\n")
	s.gives("read", args{"path": "log", "offset": lines + 2}, fmt.Sprint(lines+2, "\tlast\n"))
	s.gives("grep", args{"pattern": "^(first|last)$"}, fmt.Sprint("log\n1:first\n", lines+2, ":last\n\n"))
	s.fails("edit", editing("log", "first", "x"), "larger than 16 MB")
	s.ok("apply_patch", patching("*** Delete File: log\n"))
	s.has(".")
}

func TestReadOfWhatIsNotText(t *testing.T) {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4000, 10)))
	s := newScene(t, map[string]string{"wide.png": picture.String(), "cut.png": picture.String()[:50], "a.zip": "PK\x03\x04\x00", "src/Button.tsx": "", "gif.txt": "GIF89a is a format\n"})
	got := s.ok("read", args{"path": "wide.png"}).Images[0]
	if size, err := png.DecodeConfig(bytes.NewReader(got.Data)); err != nil || size.Width != 2000 || got.MediaType != "image/png" {
		t.Errorf("gave a %s of %v, %v", got.MediaType, size, err)
	}
	s.gives("read", args{"path": "gif.txt"}, "1\tGIF89a is a format\n")
	s.fails("read", args{"path": "cut.png"}, "cannot be read")
	s.fails("read", args{"path": "a.zip"}, "binary", "application/zip")
	s.fails("read", args{"path": "src"}, "folder", "list")
	s.fails("read", args{"path": "src/button.ts"}, "does not exist", "src/Button.tsx")
}

func TestANameMayBeginWithATilde(t *testing.T) {
	s := newScene(t, map[string]string{"../~notes": "with\n", "../notes": "without\n", "sub/~old/kept": ""})
	if got := s.ok("read", args{"path": "~/~notes"}).Plain; got != "with\n" {
		t.Errorf("read %q", got)
	}
	if got := s.ok("glob", args{"path": "sub", "pattern": "~old/*"}).Text; !strings.Contains(got, "sub/~old/kept") {
		t.Errorf("found %q", got)
	}
}
