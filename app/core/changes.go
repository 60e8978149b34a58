package core

import (
	"cmp"
	"context"
	"strings"

	"reins/app/api"
	"reins/app/changes"
	"reins/app/config"
	"reins/app/editor"
	"reins/app/environ"
	"reins/app/git"
	"reins/thread"
)

// scopeGit returns a thread, and git in the repository that holds a scope's old side.
func (c *Core) scopeGit(threadID string, scope api.ChangeScope) (t thread.Thread, g git.Git, err error) {
	switch t, err = c.Store.Thread(threadID); {
	case err != nil:
	case scope.InRepository():
		g, err = c.Git(t.Project, t.Workspace)
	case scope == api.ScopeTurn || scope == api.ScopeThread:
		g, err = c.Checkpoints.Git(t)
	default:
		err = thread.Invalidf("There is no scope `%s`.", scope).WithRemedy("Use `turn`, `thread`, `uncommitted` or `branch`.")
	}
	return t, g, err
}

// Changes lists the files that differ in a scope.
func (c *Core) Changes(ctx context.Context, p api.ChangesParams) (api.Changes, error) {
	t, g, err := c.scopeGit(p.Thread, p.Scope)
	switch {
	case err != nil:
		return api.Changes{}, err
	case p.Scope == api.ScopeUncommitted:
		return changes.Uncommitted(ctx, g)
	case p.Scope == api.ScopeBranch:
		return changes.Branch(ctx, g, cmp.Or(p.Base, t.Worktree.Base))
	}
	if err := c.Checkpoints.Settle(ctx, t.ID); err != nil {
		return api.Changes{}, err
	}
	history := changes.History{Checkpoints: c.Checkpoints, Thread: t, Git: g, Ended: p.Ended}
	if p.Scope == api.ScopeThread {
		turns, err := c.Store.Turns(t.ID)
		if err != nil {
			return api.Changes{}, err
		}
		return history.Whole(ctx, turns)
	}
	turn, err := c.Store.LastTurn(t.ID)
	if p.Turn < 0 || p.Turn > turn.Number {
		err = thread.Problemf(thread.ProblemNotFound, "This thread has no turn %d.", p.Turn).WithRemedy("It may have been rewound. Choose another.")
	} else if p.Turn != 0 {
		turn, err = c.Store.Turn(t.ID, p.Turn)
	}
	if err != nil {
		return api.Changes{}, err
	}
	return history.Turn(ctx, turn)
}

// ChangedFile returns what changed in one file of a list.
func (c *Core) ChangedFile(ctx context.Context, p api.ChangedFileRef) (api.FileContent, error) {
	_, g, err := c.scopeGit(p.Thread, p.Scope)
	switch {
	case err != nil:
		return api.FileContent{}, err
	case p.Scope.InRepository():
		return changes.InRepository(ctx, g, p.File)
	}
	return changes.BetweenBlobs(ctx, g, p.File)
}

// Bases lists the branches that a thread's workspace can be compared with.
func (c *Core) Bases(ctx context.Context, threadID string) ([]string, error) {
	_, g, err := c.scopeGit(threadID, api.ScopeBranch)
	if err != nil {
		return nil, err
	}
	return changes.Bases(ctx, g)
}

// editorEnv lacks the marks by which a stopping server would end the editor.
func (c *Core) editorEnv() []string { return environ.Unmarked(c.Environ.User()) }

// Editors returns the chosen editor and those that are installed.
func (c *Core) Editors() (api.Editors, error) {
	settings, err := c.Home.Settings()
	return api.Editors{Chosen: settings.Editor, Found: editor.Found(c.editorEnv())}, err
}

// SetEditor saves the choice of an editor that can be found.
func (c *Core) SetEditor(chosen api.Editor) error {
	if path, err := config.ExpandPath(chosen.Command); err == nil {
		chosen.Command = path
	}
	if chosen.Command = strings.TrimSpace(chosen.Command); chosen.Command != "" {
		if _, err := editor.Program(chosen, c.editorEnv()); err != nil {
			return err
		}
	}
	return c.Home.Update(func(settings *config.Settings) { settings.Editor = chosen })
}

// EditFile opens a file of a thread's workspace in the user's editor.
func (c *Core) EditFile(p api.FileRef) error {
	t, threadErr := c.Store.Thread(p.Thread)
	settings, settingsErr := c.Home.Settings()
	file, fileErr := changes.Locate(t.Workspace, p.Path)
	if err := cmp.Or(threadErr, settingsErr, fileErr); err != nil {
		return err
	}
	return editor.Open(settings.Editor, c.editorEnv(), file, p.Line)
}
