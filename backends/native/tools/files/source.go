package files

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"reins/backends/native/tools/files/textfile"
	"reins/backends/redact"
)

const (
	// largest is the size of the largest file that is loaded whole, as it must be to be changed.
	largest = 16 << 20
	// margin is how much around an excerpt is searched for secrets that reach into it. The longest keys have about 13 KB.
	margin = 16 << 10
	// longestLine is how much of one line can be reached.
	longestLine = 8 << 20
)

// load returns all of a file, or if it is huge, only its start. It reuses the buffer.
func load(file *os.File, info fs.FileInfo, buffer *bytes.Buffer) (data []byte, whole bool, err error) {
	limit := int64(largest + 1)
	if info.Size() > largest {
		limit = margin
	}
	buffer.Reset()
	buffer.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
	size, err := buffer.ReadFrom(io.LimitReader(file, limit))
	return buffer.Bytes(), size < limit, err
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

func sizeOf(size int64) string {
	switch {
	case size >= 1<<20:
		return fmt.Sprintf("%.1f MB", float64(size)/(1<<20))
	case size >= 1<<10:
		return fmt.Sprintf("%d KB", size>>10)
	}
	return fmt.Sprintf("%d B", size)
}

// source is the text of a file: decoded in memory, or if it is huge, as it is on disk.
type source struct{ *io.SectionReader }

func sourceOf(file *os.File, info fs.FileInfo, data []byte, whole bool) (source, error) {
	decoded, err := textfile.Decode(data)
	switch {
	case err != nil:
		return source{}, err
	case whole:
		return source{io.NewSectionReader(strings.NewReader(decoded.Text), 0, int64(len(decoded.Text)))}, nil
	case textfile.Binary(data):
		return source{}, errors.New("it is too large for UTF-16. Convert it with iconv")
	}
	start := int64(len(data) - len(bytes.TrimPrefix(data, []byte("\uFEFF"))))
	return source{io.NewSectionReader(file, start, info.Size()-start)}, nil
}

type line struct {
	number int
	// from and to are its place in the source, with its ending.
	from, to int64
	text     string
}

// scan hands over each line, without its text, for as long as more are wanted.
func (s source) scan(ctx context.Context, more func(line) bool) error {
	reader := bufio.NewReaderSize(io.NewSectionReader(s, 0, s.Size()), int(min(s.Size(), 256<<10)))
	for next := (line{number: 1}); ; {
		piece, err := reader.ReadSlice('\n')
		next.to += int64(len(piece))
		switch {
		case (err != nil || next.number%4096 == 0) && ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case next.to == next.from || !more(next):
			return nil
		}
		next = line{number: next.number + 1, from: next.to, to: next.to}
	}
}

// fill gives lines that are in order their text, redacted along with what is around them.
func (s source) fill(lines []line, redactor *redact.Redactor) error {
	end := func(l line) int64 { return min(l.to, l.from+longestLine) }
	for len(lines) > 0 {
		near := 1
		for near < len(lines) && lines[near].from-end(lines[near-1]) < 2*margin {
			near++
		}
		from := max(lines[0].from-margin, 0)
		around := make([]byte, min(end(lines[near-1])+margin, s.Size())-from)
		if size, err := s.ReadAt(around, from); size < len(around) {
			return err
		}
		first := lines[0].number - bytes.Count(around[:lines[0].from-from], []byte("\n"))
		texts := strings.Split(redactor.Redact(string(around)), "\n")
		for i := range lines[:near] {
			if index := lines[i].number - first; index < len(texts) {
				text := strings.TrimSuffix(texts[index], "\r")
				lines[i].text = strings.ToValidUTF8(text[:min(len(text), longestLine)], "\uFFFD")
			}
		}
		lines = lines[near:]
	}
	return nil
}
