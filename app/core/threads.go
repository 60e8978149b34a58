package core

import (
	"context"
	"strings"

	"reins/app/api"
	"reins/app/engine"
	"reins/app/worktrees"
	"reins/backends/paths"
	"reins/store"
	"reins/thread"
)

// CreateThread adds the thread id: in the project's folder, in a new worktree, or in the worktree that holds p.Folder.
func (c *Core) CreateThread(ctx context.Context, id string, p api.CreateParams) (created thread.Thread, err error) {
	project, err := c.Store.Project(p.Project)
	if err != nil {
		return created, err
	}
	add := func(tree store.Worktree) error {
		created, err = c.Engine.Add(thread.Thread{ID: id, Parent: p.Parent, Project: project.ID, Workspace: worktrees.Workspace(tree), Worktree: tree.Worktree, Settings: p.Settings})
		return err
	}
	if p.Worktree != nil {
		if known, err := c.Store.Thread(id); err == nil {
			return known, nil
		}
		err = c.Worktrees.Make(ctx, project, *p.Worktree, add)
		return created, err
	}
	if p.Folder != "" {
		if tree, found := c.Worktrees.Holding(paths.Real(p.Folder)); found && tree.Project == project.ID {
			err = add(tree)
			return created, err
		}
	}
	return c.Engine.Add(thread.Thread{ID: id, Parent: p.Parent, Project: project.ID, Workspace: project.Path, Settings: p.Settings})
}

// UpdateThread is Engine.Update, after which an archived thread lets go of its worktree and one that comes back gets it again.
func (c *Core) UpdateThread(id string, update engine.Update) error {
	before, err := c.Store.Thread(id)
	if err == nil {
		err = c.Engine.Update(id, update)
	}
	if err != nil || update.Archived == nil || *update.Archived == before.Archived || before.Worktree.Root == "" {
		return err
	}
	c.chores.Go(func() {
		var text string
		if !*update.Archived {
			if t, err := c.Store.Thread(id); err == nil && !t.Archived {
				_ = c.Worktrees.Ensure(c.Context, t) // The next turn tries again, and reports it.
			}
		} else if left, err := c.ReleaseWorktree(before.Worktree.Root); err != nil {
			text = err.Error()
		} else if len(left.Holds) > 0 && !left.Fixed {
			text = "The worktree was kept, because it holds " + strings.Join(left.Holds, "; ") + "."
		}
		if text != "" {
			_ = c.notice(id, text) // The thread may be gone.
		}
	})
	return nil
}

// DeleteThread deletes a thread, and then in the background what only it referred to.
func (c *Core) DeleteThread(id string) error {
	t, _ := c.Store.Thread(id) // The engine says if there is none.
	defer c.TidyAttachments()
	defer c.Checkpoints.Reclaim(t.Project)
	return c.Vacating("", id, func() error { return c.Engine.Delete(id) })
}

// moveThread gives a thread, with its checkpoints, to a project.
func (c *Core) moveThread(id string, project thread.Project) error {
	t, err := c.Store.Thread(id)
	if err == nil {
		err = c.Checkpoints.Settle(c.Context, id)
	}
	if err != nil {
		return err
	}
	return c.Checkpoints.Carry(t, project.ID, func() error { return c.Engine.Move(id, project) })
}

// Place returns a project, and the workspace of one of its threads or, with none named, its own folder.
func (c *Core) Place(projectID, threadID string) (thread.Project, string, error) {
	project, err := c.Store.Project(projectID)
	if err != nil || threadID == "" {
		return project, project.Path, err
	}
	t, err := c.Store.Thread(threadID)
	if t.Project != projectID || t.Worktree.Removed {
		return project, project.Path, err
	}
	return project, t.Workspace, err
}

// notice adds one that only the user sees.
func (c *Core) notice(id, text string) error {
	_, err := c.Engine.Notice(id, thread.Item{Text: text})
	return err
}
