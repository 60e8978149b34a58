package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"reins/app/api"
	"reins/app/fork"
	"reins/app/rewind"
	"reins/app/worktrees"
	"reins/store"
	"reins/thread"
)

// Fork serves api.ThreadFork. If a thread with that id exists, it is returned as it is.
func (c *Core) Fork(id string, p api.ForkParams) (thread.Thread, error) {
	if known, err := c.Store.Thread(id); err == nil {
		return known, nil
	}
	_, err := c.Engine.End(p.Thread) // It saves what has yet to be.
	if err := cmp.Or(err, c.Checkpoints.Settle(c.Context, p.Thread)); err != nil {
		return thread.Thread{}, err
	}
	from, err := c.Store.Thread(p.Thread)
	turn, turnErr := fork.Finished(c.Store, p.Thread, p.Turn)
	settings := *cmp.Or(p.Settings, &from.Settings)
	settings.Mode = cmp.Or(settings.Mode, thread.ModeAsk)
	if err := cmp.Or(err, turnErr, c.Engine.Check(settings)); err != nil {
		return thread.Thread{}, err
	}
	plan := fork.Plan{
		From: from, Through: p.Turn, AsThen: p.Worktree,
		To: thread.Thread{ID: id, Project: from.Project, Workspace: from.Workspace, Worktree: from.Worktree, Settings: settings},
		Equip: func(to thread.Thread) error {
			return cmp.Or(c.Checkpoints.Inherit(from, to), c.Rewinder.Inherit(from.ID, to.ID, p.Turn, p.Worktree))
		},
	}
	if p.Worktree {
		return c.forkApart(c.Context, plan, turn.Checkpoints.After)
	}
	turns, err := c.Store.Turns(from.ID)
	rewound, rewoundErr := c.Rewinder.WroteSince(from.ID, turn.EndedAt)
	if err := cmp.Or(err, rewoundErr); err != nil {
		return thread.Thread{}, err
	}
	if rewound || slices.ContainsFunc(turns, func(later thread.Turn) bool { return later.Number > p.Turn && len(later.Files) > 0 }) {
		plan.Notice = "The original thread changed files after this point, and this fork shares them. Read a file again before you rely on it."
	}
	return c.copyThread(plan)
}

func (c *Core) copyThread(plan fork.Plan) (thread.Thread, error) {
	forked, _, err := c.Engine.Restore(plan.To.ID, func() (thread.Thread, error) { return fork.Copy(c.Context, c.Store, plan) })
	return forked, err
}

// forkApart gives the fork a new worktree, which begins at the origin's commit and has the files of a checkpoint.
func (c *Core) forkApart(ctx context.Context, plan fork.Plan, files thread.Checkpoint) (forked thread.Thread, err error) {
	if files == "" {
		return forked, thread.Problemf(thread.ProblemConflict, "The files of turn %d were not saved.", plan.Through).WithRemedy("Fork in the same folder instead.")
	}
	project, err := c.Store.Project(plan.From.Project)
	if err != nil {
		return forked, err
	}
	origin, inherit := plan.From.Worktree, plan.Equip
	wanted := api.NewWorktree{Name: fork.Title(plan.From), Base: origin.Base}
	if !origin.Removed {
		wanted.Commit = origin.Branch
	}
	err = c.Worktrees.Make(ctx, project, wanted, func(tree store.Worktree) (err error) {
		plan.To.Workspace, plan.To.Worktree = worktrees.Workspace(tree), tree.Worktree
		plan.Notice = fmt.Sprintf("This fork works in `%s`, which has the files as they were at this point. Use it in place of `%s`.", plan.To.Workspace, plan.From.Workspace)
		plan.Equip = func(to thread.Thread) error {
			if err := inherit(to); err != nil {
				return err
			}
			return rewind.CheckOut(ctx, c.Checkpoints, to, files)
		}
		forked, err = c.copyThread(plan)
		return err
	})
	return forked, err
}
