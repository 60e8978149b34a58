package core

import (
	"context"
	"errors"
	"log/slog"
	"runtime"

	"reins/app/api"
	"reins/app/engine"
	"reins/app/git"
	"reins/app/overlap"
	"reins/app/projects"
	"reins/app/usershell"
	"reins/app/worktrees"
	"reins/backends/proc"
	"reins/thread"
)

func (c *Core) openWorktrees() {
	c.Worktrees = &worktrees.Worktrees{
		Dir: c.Home.Worktrees(), Store: c.Store, Git: c.worktreeGit, Trust: c.Projects.TrustIn,
		Show: func(id string, worktree thread.Worktree) error { return c.Engine.SetWorktree(id, worktree) },
	}
	c.overlaps = &overlap.Watch{Store: c.Store, Warn: c.notice}
	c.Projects.CopyAt = func(dir string) projects.Copy {
		tree, _ := c.Worktrees.Holding(dir)
		return projects.Copy{Project: tree.Project, Root: tree.Root, Workspace: worktrees.Workspace(tree)}
	}
}

// worktreeGit is Git, without trust for a worktree that has outlived its project.
func (c *Core) worktreeGit(projectID, dir string) (git.Git, error) {
	g, err := c.Git(projectID, dir)
	if !thread.IsProblem(err, thread.ProblemNotFound) {
		return g, err
	}
	env, err := disarmed(dir, c.Environ.User())
	return git.Git{Dir: dir, Env: env}, err
}

// Enter readies a thread's workspace for a program of the user's, such as a terminal, and returns the environment for it.
func (c *Core) Enter(ctx context.Context, t thread.Thread) ([]string, error) {
	return worktrees.Env(t, c.Environ.User()), c.Worktrees.Ensure(ctx, t)
}

// prepareWorktree is a before-turn hook that sees to it that the thread's worktree is there and set up.
func (c *Core) prepareWorktree(ctx context.Context, departure *engine.Departure) error {
	t := departure.Thread
	if t.Worktree.Root == "" {
		return nil
	}
	project, err := c.Store.Project(t.Project)
	if err := errors.Join(err, c.Worktrees.Ensure(ctx, t)); err != nil {
		return err
	}
	return c.Worktrees.SetUp(ctx, t, project, func(script string) (thread.ToolCall, error) {
		env := worktrees.Env(t, c.Environ.For("", departure.Options.Env))
		call := thread.ToolCall{Kind: thread.ToolShell, Name: "shell", Title: script, Description: "The worktree's set-up script"}
		return c.Engine.Perform(ctx, t.ID, call, func(ctx context.Context, t thread.Thread, output func(string)) (int, error) {
			return usershell.Stream(ctx, setupCommand(script, t.Workspace, env), output)
		})
	})
}

// setupCommand runs a script in the same shell for everyone, which stops at the first command that fails.
func setupCommand(script, dir string, env []string) proc.Command {
	for _, name := range []string{"bash", "sh"} {
		if shell, err := proc.LookPath(name, env); err == nil && runtime.GOOS != "windows" {
			return proc.Command{Path: shell, Args: []string{"-e", "-c", "--", script}, Dir: dir, Env: env}
		}
	}
	return usershell.Command(script, dir, env)
}

// followWorktree is an after-turn hook.
func (c *Core) followWorktree(threadID string, _ thread.Turn, _ *thread.Problem) {
	c.chores.Go(func() {
		if t, err := c.Store.Thread(threadID); err == nil && t.Worktree.Root != "" {
			_ = c.Worktrees.Follow(t.Worktree.Root) // The next turn reports a worktree that cannot be read.
		}
	})
}

// ReleaseWorktree is Worktrees.Release, once the agents that worked there are gone.
func (c *Core) ReleaseWorktree(root string) (api.Leftover, error) {
	if tree, err := c.Store.Worktree(root); err == nil {
		threads, _ := c.Store.ThreadsIn(worktrees.Workspace(tree)) // Release reports it.
		for _, t := range threads {
			c.Engine.AwaitClosed(t.ID)
			if t.Archived {
				c.Terminals.CloseThread(t.ID)
			}
			_ = c.Checkpoints.Settle(c.Context, t.ID) // One that is under way would see the files go.
		}
	}
	return c.Worktrees.Release(c.Context, root)
}

// Vacating runs a deletion of a thread, or with no thread named of a project, and then releases the worktrees that it leaves behind.
func (c *Core) Vacating(projectID, threadID string, deletion func() error) error {
	t, _ := c.Store.Thread(threadID) // The deletion reports one that is not there.
	trees, err := c.Store.Worktrees()
	if err != nil {
		return err
	}
	var roots []string
	for _, tree := range trees {
		if tree.Root != t.Worktree.Root && tree.Project != projectID {
			continue
		}
		roots = append(roots, tree.Root)
		// What an agent writes as it ends must be seen, and a deleted thread cannot be waited for.
		users, _ := c.Store.ThreadsIn(worktrees.Workspace(tree))
		for _, user := range users {
			if user.ID == threadID || user.Project == projectID {
				c.Terminals.CloseThread(user.ID)
			}
			if (user.ID == threadID || user.Project == projectID) && (user.WorkingSince != 0 || user.Tasks > 0) {
				_ = c.Engine.Update(user.ID, engine.Update{Archived: new(true)})
				c.Engine.AwaitClosed(user.ID)
			}
		}
	}
	err = deletion()
	c.chores.Go(func() {
		for _, root := range roots {
			if _, err := c.ReleaseWorktree(root); err != nil {
				slog.Warn("remove a worktree", "root", root, "error", err)
			}
		}
	})
	return err
}
