package engine

import (
	"cmp"
	"maps"
	"slices"

	"reins/store"
	"reins/thread"
)

// While the disk is full a thread is ahead of the store. What is read of it meanwhile is the store's with the rest laid over it.

// Unsaved returns what brings rows that are read from the store after this call up to date. It takes no thread's lock.
func (e *Engine) Unsaved() (update func([]thread.Thread)) {
	unsaved := map[string]thread.Thread{}
	for id, row := range e.unsavedRows.Range {
		unsaved[id.(string)] = row.(thread.Thread)
	}
	return func(rows []thread.Thread) {
		for i, row := range rows {
			rows[i] = cmp.Or(unsaved[row.ID], row)
		}
	}
}

// read returns the page that the store would, had everything been saved.
func (r *runner) read(filter store.ItemFilter) (thread.Page, error) {
	c := &r.changes
	page, err := r.config.Store.Items(r.id, filter, pageSize)
	if err != nil || len(c.items)+len(c.turns)+len(c.batch.Dropped) == 0 {
		return page, err
	}
	first, last := filter.From, cmp.Or(filter.Before, r.lastSeq+1)-1
	if page.More && filter.From == 0 {
		first = page.Items[0].Seq
	} else if page.More {
		last = page.Items[len(page.Items)-1].Seq
	}
	matches := func(item thread.Item) bool {
		if filter.Parent != 0 || item.Parent != 0 {
			return item.Parent == filter.Parent
		} else if filter.Turn != 0 {
			return item.Turn == filter.Turn
		}
		return !item.Folds || r.run != nil && item.Turn == r.turn.Number
	}
	page.Items = slices.DeleteFunc(page.Items, func(item thread.Item) bool { return c.replaces(item.Seq) || !matches(item) })
	for seq, item := range c.items {
		if matches(*item) && first <= seq && seq <= last {
			page.Items = append(page.Items, item.Brief())
		}
	}
	slices.SortFunc(page.Items, func(a, b thread.Item) int { return cmp.Compare(a.Seq, b.Seq) })

	turns := map[int]thread.Turn{}
	for _, item := range page.Items {
		if turn, unsaved := c.turns[item.Turn]; unsaved {
			turns[item.Turn] = turn
		} else if _, listed := turns[item.Turn]; !listed && item.Turn > 0 {
			if turns[item.Turn], err = r.config.Store.Turn(r.id, item.Turn); err != nil {
				return page, err
			}
		}
	}
	page.Turns = slices.SortedFunc(maps.Values(turns), func(a, b thread.Turn) int { return cmp.Compare(a.Number, b.Number) })
	return page, nil
}

// replaces reports whether what the store has of an item is out of date.
func (c *changes) replaces(seq int64) bool {
	return c.items[seq] != nil || slices.Contains(c.batch.Dropped, seq)
}

// countFolded returns how many top-level items of the newest turn fold.
func (r *runner) countFolded() (int, error) {
	folded, err := r.config.Store.Folded(r.id, r.turn.Number)
	count := len(slices.DeleteFunc(folded, r.changes.replaces))
	for _, item := range r.changes.items {
		if item.Turn == r.turn.Number && item.Parent == 0 && item.Folds {
			count++
		}
	}
	return count, err
}
