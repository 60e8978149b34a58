package engine

import (
	"cmp"

	"reins/store"
	"reins/thread"
)

const longestTitle = 200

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

// SetWorktree changes what a thread says of its worktree.
func (e *Engine) SetWorktree(id string, worktree thread.Worktree) error {
	return e.with(id, func(r *runner) error {
		r.thread.Worktree = worktree
		return nil
	})
}

// Restore has save write a whole thread straight to the store, while nobody can open it.
// If there is one with that id, it returns that instead.
func (e *Engine) Restore(id string, save func() (thread.Thread, error)) (t thread.Thread, existed bool, err error) {
	r, err := e.lock(id)
	if err != nil {
		return t, false, err
	}
	defer r.unlock()
	if err := r.load(); !thread.IsProblem(err, thread.ProblemNotFound) {
		return r.thread, err == nil, err
	}
	if t, err = save(); err == nil {
		e.config.Publish(id, thread.Change{Thread: &t})
	}
	return t, false, err
}

// Move makes a project's folder the thread's workspace. Its sessions belong to the old folder, so a handoff replaces them.
// A thread in a worktree stays there. It fails with ProblemConflict while the agent works.
func (e *Engine) Move(id string, project thread.Project) error {
	return e.with(id, func(r *runner) error {
		if err := r.release(); err != nil {
			return err
		}
		if r.thread.Project != project.ID {
			if err := e.config.Store.MoveThread(id, project.ID); err != nil {
				return err
			}
		}
		if r.thread.Project = project.ID; r.thread.Worktree.Root == "" {
			for backend := range r.sessions {
				r.forgetSession(backend)
			}
			r.thread.Workspace = project.Path
		}
		r.userActed()
		return nil
	})
}
