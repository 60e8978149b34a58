package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"reins/backends/usertext"
	"reins/thread"
)

// Spool copies an upload of at most limit bytes as UTF-8. One that declares more is refused unread.
func Spool(to io.Writer, upload *http.Request, limit int64) (err error) {
	if upload.ContentLength <= limit {
		_, err = io.Copy(to, usertext.Reader(http.MaxBytesReader(nil, upload.Body, limit)))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || upload.ContentLength > limit {
		return thread.Invalidf("The file is larger than %s.", thread.Size(limit)).
			WithRemedy("Nothing was imported. To move a thread of that size, copy the data folder.")
	}
	return err
}

// boundedDecoder fails at a value of more than limit bytes, which it would have to hold whole.
func boundedDecoder(content io.Reader, limit int64) *json.Decoder {
	ahead := &lookahead{content: content, limit: limit}
	ahead.decoder = json.NewDecoder(ahead)
	return ahead.decoder
}

// lookahead keeps a decoder from reading more than limit bytes past the start of its value.
type lookahead struct {
	content     io.Reader
	decoder     *json.Decoder
	read, limit int64
}

func (l *lookahead) Read(buffer []byte) (int, error) {
	room := l.decoder.InputOffset() + l.limit - l.read
	if room <= 0 {
		return 0, fmt.Errorf("an entry is larger than %s", thread.Size(l.limit))
	}
	n, err := l.content.Read(buffer[:min(room, int64(len(buffer)))])
	l.read += int64(n)
	return n, err
}
