package engine

import (
	"cmp"
	"context"
	"slices"

	"reins/store"
	"reins/thread"
)

const (
	pageSize     = 100
	longestTitle = 200
)

// Add adds a thread, which may begin with items. If one with that id exists, it is returned as it is.
func (e *Engine) Add(created thread.Thread, items ...thread.Item) (thread.Thread, error) {
	id := created.ID
	r, err := e.lock(id)
	if err != nil {
		return thread.Thread{}, err
	}
	defer r.unlock()
	if err := r.load(); !thread.IsProblem(err, thread.ProblemNotFound) {
		return r.thread, err
	}
	created.Settings.Mode = cmp.Or(created.Settings.Mode, thread.ModeAsk)
	if err := r.Check(created.Settings); err != nil {
		return thread.Thread{}, err
	}
	created.Status, created.CreatedAt = thread.StatusIdle, now()
	created.UpdatedAt = created.CreatedAt
	for i := range items {
		items[i].Seq, items[i].At = int64(i+1), now()
	}
	if err := e.config.Store.Save(store.Batch{ThreadID: id, Thread: &created, Items: items}); err != nil {
		return thread.Thread{}, err
	}
	e.config.Publish(id, thread.Change{Thread: &created})
	return created, nil
}

// Check refuses settings that no thread can take.
func (e *Engine) Check(settings thread.Settings) error {
	backend, err := e.config.Backend(settings.Backend)
	if err != nil {
		return err
	}
	if traits := backend.Traits(); !slices.Contains(traits.Modes, settings.Mode) {
		return thread.Invalidf("%s has no mode `%s`.", traits.Label, settings.Mode).WithRemedy("Choose one of %v.", traits.Modes)
	} else if settings.Profile != "" && !traits.BuiltIn {
		return thread.Invalidf("%s takes no profile.", traits.Label).WithRemedy("Leave it out, or choose the built-in agent.")
	}
	return nil
}

// modeFor is the mode that the thread takes to an agent. An agent's only mode was chosen for that agent alone.
func (r *runner) modeFor(backend string) thread.Mode {
	current := r.thread.Settings
	if backend != current.Backend {
		if from, err := r.config.Backend(current.Backend); err == nil && len(from.Traits().Modes) == 1 {
			return thread.ModeAsk
		}
	}
	return current.Mode
}

// checkSwitch refuses another agent while the live session is still needed.
func (r *runner) checkSwitch(backend string) error {
	if s := r.session; s != nil && s.name() != backend && s.occupied() {
		return s.stillNeeded("another agent cannot take over")
	}
	return nil
}

// adopt makes checked settings the thread's. Sessions change only when a message departs.
func (r *runner) adopt(settings thread.Settings) {
	before := r.thread.Settings
	r.thread.Settings = settings
	r.rejudge()
	if settings.Mode != before.Mode && r.run != nil {
		// The policy holds the new mode already; the harness need only follow for its own prompts.
		r.inTurn(func(ctx context.Context, s *session) error { return s.SetMode(ctx, settings.Mode) }, func(error) {})
	}
}

// Update holds the fields of a thread to change.
type Update struct {
	Title                    *string
	Pinned, Archived, Unread *bool
	Settings                 *thread.Settings
}

// Update changes a thread. Archiving ends its work.
func (e *Engine) Update(id string, update Update) error {
	return e.with(id, func(r *runner) error {
		if update.Title != nil && thread.Headline(*update.Title, longestTitle) == "" {
			return thread.Invalidf("A title cannot be empty.")
		}
		if update.Settings != nil {
			if err := r.Check(*update.Settings); err != nil {
				return err
			}
			r.adopt(*update.Settings)
		}
		if update.Title != nil {
			r.thread.Title = thread.Headline(*update.Title, longestTitle)
		}
		if update.Pinned != nil {
			r.thread.Pinned = *update.Pinned
		}
		if update.Unread != nil {
			r.thread.Unread = *update.Unread
		}
		if update.Archived != nil {
			if r.thread.Archived = *update.Archived; r.thread.Archived {
				r.halt("The thread was archived while the agent was working.")
				r.resumeAt(0)
				r.thread.Unread = false
			}
		}
		r.userActed()
		return nil
	})
}

// Retitle replaces a title, unless the user has changed it meanwhile.
func (e *Engine) Retitle(id, from, to string) error {
	return e.with(id, func(r *runner) error {
		if r.thread.Title == from {
			r.thread.Title = to
		}
		return nil
	})
}

// Delete ends a thread's work and deletes it.
func (e *Engine) Delete(id string) error {
	return e.with(id, func(r *runner) error {
		r.halt("The thread was being deleted.")
		r.tell(r.config.Stopped)
		r.tell(r.config.Watch)
		if err := e.config.Store.DeleteThread(id); err != nil {
			return err
		}
		r.retire()
		e.config.Publish(id, thread.Change{Deleted: true})
		return nil
	})
}

// DeleteProject ends the work of a project's threads and deletes them with it.
func (e *Engine) DeleteProject(id string) error {
	for _, r := range e.live() {
		r.mu.Lock()
		belongs := r.thread.Project == id
		r.mu.Unlock()
		if belongs {
			if err := e.Delete(r.id); err != nil && !thread.IsProblem(err, thread.ProblemNotFound) {
				return err
			}
		}
	}
	return e.config.Store.DeleteProject(id)
}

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
