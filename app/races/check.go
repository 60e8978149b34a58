package races

import (
	"cmp"
	"context"
	"slices"

	"reins/app/api"
	"reins/app/check"
	"reins/app/rewind"
	"reins/app/worktrees"
	"reins/store"
	"reins/thread"
)

// check runs the command on a run's files: in its worktree or, for an original or where that was removed, in one made for the purpose.
func (r *Races) check(ctx context.Context, heat api.Heat, run api.Run, command string) (*thread.CheckResult, error) {
	settleErr := r.Checkpoints.Settle(ctx, run.Thread)
	t, err := r.Store.Thread(run.Thread)
	if err := cmp.Or(settleErr, err); err != nil {
		return nil, err
	}
	if run.Original || t.Worktree.Removed {
		t, err = r.copyOf(ctx, heat, t)
		if t.Worktree.Root != "" {
			defer r.discard(context.WithoutCancel(ctx), t.Worktree.Root)
		}
	} else {
		err = r.Worktrees.Ensure(ctx, t)
	}
	if err != nil {
		return nil, err
	}
	result, err := check.Check{Command: command, Dir: t.Workspace, Env: r.Env(t)}.Run(ctx)
	if err != nil {
		return nil, err
	}
	return &result, nil
}

// copyOf returns a thread as if it worked in a new worktree, which is set up and has the files that its last turn left.
func (r *Races) copyOf(ctx context.Context, heat api.Heat, t thread.Thread) (copied thread.Thread, err error) {
	turns, err := r.Store.Turns(t.ID)
	project, projectErr := r.Store.Project(t.Project)
	if err := cmp.Or(err, projectErr); err != nil {
		return copied, err
	}
	if turns = slices.DeleteFunc(turns, func(turn thread.Turn) bool { return turn.Checkpoints.After == "" }); len(turns) == 0 {
		return copied, thread.Invalidf("The files that it ended with were not saved.")
	}
	err = r.Worktrees.Make(ctx, project, api.NewWorktree{Name: "check " + heat.Title, Commit: heat.Commit}, func(tree store.Worktree) error {
		t.Workspace, t.Worktree = worktrees.Workspace(tree), tree.Worktree
		return rewind.CheckOut(ctx, r.Checkpoints, t, turns[len(turns)-1].Checkpoints.After)
	})
	if err != nil {
		return copied, err
	}
	return t, r.Worktrees.SetUp(ctx, t, project, func(script string) (thread.ToolCall, error) {
		return thread.ToolCall{Outcome: thread.OutcomeOK}, r.SetUp(ctx, t, script)
	})
}

// discard removes a worktree in which nobody has worked. What stays is listed among the leftovers.
func (r *Races) discard(ctx context.Context, root string) {
	if left, err := r.Worktrees.Release(ctx, root); err == nil && len(left.Holds) > 0 {
		_ = r.Worktrees.Remove(ctx, root, left.Holds)
	}
}
