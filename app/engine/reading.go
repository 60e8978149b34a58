package engine

import (
	"cmp"

	"reins/store"
	"reins/thread"
)

const pageSize = 100

// Subscribe calls attach with a snapshot. No change is published while it runs,
// so a subscriber that it registers misses none and sees none twice.
func (e *Engine) Subscribe(id string, attach func(*thread.Snapshot)) error {
	return e.with(id, func(r *runner) error {
		snapshot, err := r.snapshot()
		if err == nil {
			attach(snapshot)
		}
		return err
	})
}

func (r *runner) snapshot() (*thread.Snapshot, error) {
	page, err := r.page(store.ItemFilter{})
	draft, draftErr := r.config.Store.Draft(r.id)
	return &thread.Snapshot{Thread: r.thread, State: r.state, Page: page, Draft: draft}, cmp.Or(err, draftErr)
}

// Items calls reply with a page. No change is published while it runs, so the page is never older than a change sent before it.
func (e *Engine) Items(id string, filter store.ItemFilter, reply func(thread.Page)) error {
	return e.with(id, func(r *runner) error {
		page, err := r.page(filter)
		if err == nil {
			reply(page)
		}
		return err
	})
}

// page reads the thread as subscribers have it. A full disk must not keep the user from reading, so a failed save is left to the next commit.
func (r *runner) page(filter store.ItemFilter) (thread.Page, error) {
	_ = r.flush()
	return r.read(filter)
}

// Item returns one item whole, also a cut one.
func (e *Engine) Item(id string, seq int64) (item thread.Item, err error) {
	err = e.with(id, func(r *runner) error {
		if item, err = r.item(seq); thread.IsProblem(err, thread.ProblemNotFound) {
			item, err = e.config.Store.CutItem(id, seq)
		}
		return err
	})
	return item, err
}
