// Package export writes a thread as Markdown or as JSON, and imports that JSON.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"reins/store"
	"reins/thread"
)

// Exporter writes threads, holding one item in memory at a time.
type Exporter struct {
	Store *store.Store
	// Keys are the providers' keys that are known, and KeyVariables the names of the variables that hold such keys.
	Keys, KeyVariables []string
	// Label names a backend for the reader.
	Label func(backend string) string
}

// source is a thread at one moment. No text that it gives out holds a provider's key.
type source struct {
	ctx   context.Context
	db    *store.Store
	keys  *keys
	id    string
	row   thread.Thread
	state thread.State
	turns []thread.Turn
	// children holds the Seqs below each item, and below 0 those at the top.
	children  map[int64][]int64
	seqs      []int64
	counts    counts
	lastHeard int64
}

// FileName suggests a name for a thread's file, and refuses any format but "md" and "json".
func (e Exporter) FileName(t thread.Thread, format string) (string, error) {
	if format != "md" && format != "json" {
		return "", thread.Invalidf("There is no format `%s`.", format).WithRemedy("Choose `md` or `json`.")
	}
	keys := newKeys(e.Keys, e.KeyVariables)
	words := strings.FieldsFunc(keys.hide(keys.learn(t.Title)), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	name := []rune(strings.ToLower(strings.Join(words, "-")))
	return "reins-" + cmp.Or(string(name[:min(len(name), 50)]), t.ID) + "." + format, nil
}

// Write writes a thread as it is stored at this moment.
func (e Exporter) Write(ctx context.Context, w io.Writer, id, format string) error {
	write := (*source).writeJSON
	if format == "md" {
		write = func(s *source, out *bufio.Writer) error { return (&page{s, out, e.Label}).write() }
	}
	return e.Store.Frozen(func(db *store.Store) error {
		s := &source{ctx: ctx, db: db, id: id, keys: newKeys(e.Keys, e.KeyVariables), children: map[int64][]int64{}}
		if err := s.survey(); err != nil {
			return err
		}
		out := bufio.NewWriterSize(w, 64<<10)
		if err := write(s, out); err != nil {
			return err
		}
		return out.Flush()
	})
}

// survey reads the thread once for its shape and for keys: one that a late item gives away is hidden in the early ones too.
func (s *source) survey() (err error) {
	if s.row, err = s.db.Thread(s.id); err != nil {
		return err
	}
	record, recordErr := s.db.Record(s.id)
	turns, turnsErr := s.db.Turns(s.id)
	if err := errors.Join(recordErr, turnsErr); err != nil {
		return err
	}
	s.state, s.turns, s.counts.Turns = thread.State{Checklist: record.State.Checklist, Usage: record.State.Usage}, turns, len(turns)
	for item, err := range s.db.Walk(s.id, 1, math.MaxInt64) {
		if err == nil {
			item, err = s.db.Whole(s.id, item)
		}
		if err := errors.Join(err, s.ctx.Err()); err != nil {
			return err
		}
		s.keys.learnFrom(&item)
		parent := s.parentOf(item)
		s.children[parent], s.seqs = append(s.children[parent], item.Seq), append(s.seqs, item.Seq)
		s.counts.Items++
		s.counts.Attachments += len(item.Attachments)
		s.lastHeard = max(s.lastHeard, item.At)
	}
	for _, part := range []any{&s.row, &s.state, &s.turns} {
		s.keys.learnFrom(part)
		s.keys.hideIn(part)
	}
	return nil
}

// parentOf puts an item whose parent was withdrawn at the top.
func (s *source) parentOf(item thread.Item) int64 {
	if item.Parent < item.Seq && has(s.seqs, item.Parent) {
		return item.Parent
	}
	return 0
}

func (s *source) item(seq int64) (thread.Item, error) {
	item, err := s.db.Item(s.id, seq)
	item.Parent = s.parentOf(item)
	s.keys.hideIn(&item)
	return item, errors.Join(err, s.ctx.Err())
}

func has(sorted []int64, n int64) bool {
	_, found := slices.BinarySearch(sorted, n)
	return found
}
