package proc

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Tail is a writer that keeps only the last Max bytes. It is safe for concurrent use.
type Tail struct {
	Max  int
	mu   sync.Mutex
	kept []byte
}

func (t *Tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-t.Max):]
	return len(data), nil
}

func (t *Tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.ToValidUTF8(string(t.kept), "")
}

// Words is String without a first word that may have lost its start, and so could be an unrecognizable part of a secret.
func (t *Tail) Words() string {
	text := t.String()
	if len(text) > t.Max-utf8.UTFMax {
		return strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })
	}
	return text
}
