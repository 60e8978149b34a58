package store

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"reins/thread"
)

// Item returns one item whole, or a ProblemNotFound.
func (s *Store) Item(threadID string, seq int64) (thread.Item, error) {
	return one[thread.Item](s, fmt.Sprintf("item %d in this thread", seq), selectWhole+"WHERE thread = ? AND seq = ? AND seq > 0", threadID, seq)
}

const selectWhole = "SELECT " + wholeItem + " FROM items LEFT JOIN item_bodies ON item = id "

// Walk yields a thread's items, clipped, nested and folded ones too, from one Seq to another, both included.
// It goes backwards if from is the greater.
func (s *Store) Walk(threadID string, from, to int64) iter.Seq2[thread.Item, error] {
	from, to = max(from, 0), max(to, 0)
	query, step := "SELECT data FROM items WHERE thread = ?1 AND seq BETWEEN ?2 AND ?3 ORDER BY seq LIMIT 100", int64(1)
	if from > to {
		query, step = "SELECT data FROM items WHERE thread = ?1 AND seq BETWEEN ?3 AND ?2 ORDER BY seq DESC LIMIT 100", -1
	}
	return func(yield func(thread.Item, error) bool) {
		for next := from; ; {
			items, err := all[thread.Item](s, query, threadID, next, to)
			if err != nil {
				yield(thread.Item{}, err)
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
				next = item.Seq + step
			}
			if len(items) == 0 {
				return
			}
		}
	}
}

// Whole returns an item with what was clipped from it.
func (s *Store) Whole(threadID string, item thread.Item) (thread.Item, error) {
	if !item.Clipped {
		return item, nil
	}
	return s.Item(threadID, item.Seq)
}

// OpenItems returns, whole, the items that were still changing when last saved.
func (s *Store) OpenItems(threadID string) ([]thread.Item, error) {
	return all[thread.Item](s, selectWhole+"WHERE thread = ? AND open ORDER BY seq", threadID)
}

// LastItem returns a thread's newest item, clipped, or the zero item.
func (s *Store) LastItem(threadID string) (thread.Item, error) {
	return first[thread.Item](s, "SELECT data FROM items WHERE thread = ? AND seq > 0 ORDER BY seq DESC LIMIT 1", threadID)
}

// LastTurn returns a thread's newest turn, or the zero turn.
func (s *Store) LastTurn(threadID string) (thread.Turn, error) {
	return first[thread.Turn](s, "SELECT data FROM turns WHERE thread = ? ORDER BY number DESC LIMIT 1", threadID)
}

// Turn returns one turn, or a ProblemNotFound.
func (s *Store) Turn(threadID string, number int) (thread.Turn, error) {
	return one[thread.Turn](s, fmt.Sprintf("turn %d in this thread", number), "SELECT data FROM turns WHERE thread = ? AND number = ?", threadID, number)
}

// TurnItems returns all of a turn's items in order, clipped, the nested ones too.
func (s *Store) TurnItems(threadID string, turn int) ([]thread.Item, error) {
	return all[thread.Item](s, `WITH RECURSIVE found (id, seq) AS (
		SELECT id, seq FROM items INDEXED BY items_of_turn WHERE thread = ?1 AND turn = ?2 AND parent = 0 UNION
		SELECT items.id, items.seq FROM found CROSS JOIN items INDEXED BY items_nested ON thread = ?1 AND parent != 0 AND parent = found.seq AND items.seq > 0)
		SELECT data FROM found CROSS JOIN items USING (id) ORDER BY found.seq`, threadID, turn)
}

// Turns returns all of a thread's turns in order.
func (s *Store) Turns(threadID string) ([]thread.Turn, error) {
	return all[thread.Turn](s, "SELECT data FROM turns WHERE thread = ? ORDER BY number", threadID)
}

// FirstMessage returns the user's message that began a turn.
func (s *Store) FirstMessage(threadID string, turn int) (thread.Item, error) {
	return one[thread.Item](s, "message of yours in that turn",
		"SELECT data FROM items WHERE thread = ? AND turn = ? AND parent = 0 AND kind = 'user' ORDER BY seq LIMIT 1", threadID, turn)
}

// Folded returns the Seqs of the top-level items of a turn that fold.
func (s *Store) Folded(threadID string, turn int) ([]int64, error) {
	return all[int64](s, "SELECT seq FROM items WHERE thread = ? AND turn = ? AND parent = 0 AND folds", threadID, turn)
}

// ItemFilter picks items. With Parent they are that call's children; with Turn, that turn's
// top-level items; with neither, the top-level items that show while finished turns are folded.
type ItemFilter struct {
	// Before is a Seq; 0 means the end.
	Before int64
	// From, if set, is a Seq too, and picks the oldest items from there on.
	From   int64
	Turn   int
	Parent int64
}

// Items returns the nearest items that match, clipped, up to limit.
func (s *Store) Items(threadID string, filter ItemFilter, limit int) (thread.Page, error) {
	items, err := s.nearestFirst(threadID, filter, limit+1)
	if err != nil || len(items) == 0 {
		return thread.Page{}, err
	}
	page := thread.Page{Items: items[:min(limit, len(items))], More: len(items) > limit}
	if filter.From == 0 {
		slices.Reverse(page.Items)
	}
	page.Turns, err = all[thread.Turn](s, "SELECT data FROM turns WHERE thread = ? AND number BETWEEN ? AND ? ORDER BY number",
		threadID, page.Items[0].Turn, page.Items[len(page.Items)-1].Turn)
	return page, err
}

func (s *Store) nearestFirst(threadID string, filter ItemFilter, limit int) ([]thread.Item, error) {
	side, order := "seq > 0 AND seq < ?2", " ORDER BY seq DESC LIMIT ?3"
	if filter.From != 0 {
		side, order = "seq >= max(?2, 1)", " ORDER BY seq LIMIT ?3"
	}
	nearest := " AND thread = ?1 AND " + side + order
	args := []any{threadID, cmp.Or(filter.From, filter.Before, math.MaxInt64), limit}
	switch {
	case filter.Parent != 0:
		return all[thread.Item](s, "SELECT data FROM items INDEXED BY items_nested WHERE parent != 0 AND parent = ?4"+nearest, append(args, filter.Parent)...)
	case filter.Turn != 0:
		return all[thread.Item](s, "SELECT data FROM items INDEXED BY items_of_turn WHERE parent = 0 AND turn = ?4"+nearest, append(args, filter.Turn)...)
	}
	last, err := s.LastTurn(threadID)
	if err != nil {
		return nil, err
	}
	running := -1
	if last.Status == thread.TurnRunning {
		running = last.Number
	}
	return all[thread.Item](s, `SELECT data FROM items WHERE id IN (
		SELECT id FROM (SELECT id FROM items INDEXED BY items_unfolded WHERE parent = 0 AND NOT folds`+nearest+`) UNION
		SELECT id FROM (SELECT id FROM items INDEXED BY items_of_turn WHERE parent = 0 AND turn = ?4`+nearest+`))`+order, append(args, running)...)
}

// UserMessages returns the user's newest messages in a thread, oldest first, without those that were rewound, undone or read from a file.
func (s *Store) UserMessages(threadID string, limit int) ([]thread.Item, error) {
	return all[thread.Item](s, `SELECT data FROM (SELECT seq, data FROM items
		WHERE thread = ?1 AND seq > 0 AND parent = 0 AND NOT folds AND kind = 'user' AND data ->> 'via' IS NOT ?2
		AND data ->> 'imported' IS NULL AND ifnull(data ->> 'via', '') NOT LIKE ?4 || '%'
		AND turn NOT IN (SELECT number FROM turns WHERE thread = ?1 AND data ->> 'omittedAt') ORDER BY seq DESC LIMIT ?3) ORDER BY seq`, threadID, thread.ViaReins, limit, thread.ViaDelegation)
}

// Pins returns a thread's pinned items, clipped, oldest first.
func (s *Store) Pins(threadID string) ([]thread.Item, error) {
	return all[thread.Item](s, "SELECT data FROM items WHERE thread = ? AND seq > 0 AND data ->> 'pinned' ORDER BY seq", threadID)
}
