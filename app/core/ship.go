package core

import (
	"cmp"
	"context"
	"log/slog"

	"reins/app/projects"
	"reins/app/ship"
	"reins/backends"
	"reins/thread"
)

// ShipWorkspace is a thread's folder, for committing and pushing.
func (c *Core) ShipWorkspace(threadID string) (ship.Workspace, error) {
	t, err := c.Store.Thread(threadID)
	if err != nil {
		return ship.Workspace{}, err
	}
	return c.shipWorkspace(t)
}

func (c *Core) shipWorkspace(t thread.Thread) (w ship.Workspace, err error) {
	if !projects.Exists(t.Workspace) {
		return w, thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", t.Workspace)
	}
	env := c.Environ.User()
	w = ship.Workspace{Thread: t, Env: env, Closed: string(c.Home), Redactor: c.redactor(env)}
	w.Git, err = c.Git(t.Project, t.Workspace)
	w.Covered = func() bool {
		project, err := c.Store.Project(t.Project)
		return err == nil && c.Projects.GitIsSafe(project, t.Workspace)
	}
	w.Touched = func() ([]string, error) { return c.touched(t) }
	w.Ask = func(ctx context.Context, aside backends.Aside) (string, error) {
		backend, err := c.Agents.Backend(t.Settings.Backend)
		if err != nil {
			return "", err
		}
		return backend.OneShot(ctx, backends.Place{Dir: t.Workspace, Env: w.Git.Env}, aside)
	}
	w.Tell = func(text string) {
		if err := c.Engine.Tell(t.ID, text); err != nil {
			slog.Warn("leave a notice", "thread", t.ID, "error", err)
		}
	}
	return w, err
}

// touched lists the files that a thread's turns changed.
func (c *Core) touched(t thread.Thread) (paths []string, err error) {
	if err := c.Checkpoints.Settle(c.Context, t.ID); err != nil {
		return nil, err
	}
	turns, err := c.Store.Turns(t.ID)
	for _, turn := range turns {
		for _, file := range turn.Files {
			paths = append(paths, file.Path, cmp.Or(file.MovedTo, file.Path))
		}
		if turn.FilesTotal.Count > len(turn.Files) {
			// Without its checkpoints, the user ticks the rest.
			changes, _ := c.Checkpoints.Diff(c.Context, t, turn.Checkpoints.Before, turn.Checkpoints.After)
			for _, change := range changes {
				paths = append(paths, change.Path)
			}
		}
	}
	return paths, err
}
