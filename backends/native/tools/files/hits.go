package files

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"reins/backends/native/tools/files/textfile"
)

const (
	// mostHits is more than fit in a result.
	mostHits = searchRoom / 3
	// hitWidth is how much of a long line is shown.
	hitWidth = 300
	// piece is how much of a text is matched at once, between looks at whether the call was stopped.
	piece = 1 << 20
)

// match finds the file's hits. It reuses buffer and scratch.
func (f *searched) match(ctx context.Context, m *matcher, buffer *bytes.Buffer, scratch *[]byte) error {
	data, whole, err := load(f.file, f.info, buffer)
	if err != nil {
		return err
	}
	before := 0
	found := func(index int) {
		if f.count++; len(f.hits) < mostHits {
			f.hits = append(f.hits, before+index+1)
		}
	}
	if whole && len(data) < piece && textfile.Plain(data) {
		m.match(data, scratch, found)
		f.text = source{io.NewSectionReader(f.file, 0, int64(len(data)))}
		return nil
	}
	if f.text, err = sourceOf(f.file, f.info, data, whole); err != nil {
		return err
	}
	buffer.Reset()
	for reader := io.NewSectionReader(f.text, 0, f.text.Size()); ctx.Err() == nil; {
		_, err := io.CopyN(buffer, reader, piece)
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		end := bytes.LastIndexByte(buffer.Bytes(), '\n') + 1
		if last || buffer.Len() > largest {
			end = buffer.Len()
		}
		lines := buffer.Next(end)
		if m.match(lines, scratch, found); last {
			return nil
		}
		before += bytes.Count(lines, []byte("\n"))
	}
	return ctx.Err()
}

// show adds the file's hits with their context, and returns how many of them fit.
func (s *search) show(ctx context.Context, f *searched) (shown int, err error) {
	var lines []line
	hits, size, held := f.hits, s.found.Len(), int64(0)
	err = f.text.scan(ctx, func(l line) bool {
		for len(hits) > 0 && hits[0]+s.Context < l.number {
			hits = hits[1:]
		}
		if len(hits) > 0 && hits[0]-s.Context <= l.number {
			lines, size, held = append(lines, l), size+min(int(l.to-l.from), hitWidth)+2, held+l.to-l.from
		}
		return len(hits) > 0 && size < searchRoom && held < largest
	})
	if err == nil {
		err = f.text.fill(lines, s.call.Redactor)
	}
	if err != nil {
		return 0, err
	}
	s.found.WriteString(f.name + "\n")
	for i, l := range lines {
		if i > 0 && s.found.full() {
			break
		}
		if s.Context > 0 && i > 0 && lines[i-1].number+1 < l.number {
			s.found.WriteString("--\n")
		}
		separator := "-"
		if _, hit := slices.BinarySearch(f.hits, l.number); hit {
			separator, shown = ":", shown+1
		}
		fmt.Fprintf(&s.found, "%d%s%s\n", l.number, separator, s.aroundMatch(l.text))
	}
	s.found.WriteString("\n")
	return shown, nil
}

func (s *search) aroundMatch(text string) string {
	if len(text) > hitWidth {
		if at := s.matcher.expression.FindStringIndex(text); at != nil && at[0] > hitWidth/2 {
			from := at[0] - hitWidth/3
			return fmt.Sprintf("[column %d]…%s", from+1, textfile.Cut(strings.ToValidUTF8(text[from:], ""), hitWidth))
		}
	}
	return textfile.Cut(text, hitWidth)
}
