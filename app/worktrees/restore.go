package worktrees

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"reins/backends/paths"
	"reins/store"
	"reins/thread"
)

// Ensure brings back a thread's worktree if Reins removed it. One that has gone missing is a ProblemWorktreeGone.
func (w *Worktrees) Ensure(ctx context.Context, t thread.Thread) error {
	if t.Worktree.Root == "" {
		return nil
	}
	return w.with(t.Worktree.Root, func(tree *store.Worktree) error {
		if tree.Removed {
			return w.restore(ctx, tree)
		}
		if !exists(tree.Root) {
			return thread.Problemf(thread.ProblemWorktreeGone, "The worktree `%s` is gone.", tree.Root).
				WithRemedy("Make it again from the branch `%s`. What was not committed does not come back.", tree.Branch)
		}
		return nil
	})
}

// Restore serves api.WorktreeRestore.
func (w *Worktrees) Restore(ctx context.Context, root string) error {
	return w.with(root, func(tree *store.Worktree) error {
		if !tree.Removed && exists(tree.Root) {
			return nil
		}
		return w.restore(ctx, tree)
	})
}

func (w *Worktrees) restore(ctx context.Context, tree *store.Worktree) error {
	if exists(tree.Root) {
		return thread.Problemf(thread.ProblemConflict, "The worktree cannot come back, because something else is at `%s`.", tree.Root).WithRemedy("Move that away, then retry.")
	}
	if !paths.IsDir(tree.Repository) {
		return thread.Problemf(thread.ProblemNotFound, "The repository `%s` is gone.", tree.Repository).
			WithRemedy("Put it back, or choose the project's new folder in its settings, then retry.")
	}
	g, err := w.Git(tree.Project, tree.Repository)
	if err != nil {
		return err
	}
	// A stop in the middle of a checkout would leave files missing, which reads as work.
	ctx = context.WithoutCancel(ctx)
	if tipOf(ctx, g, tree.Branch) == "" {
		start := cmp.Or(g.Commit(ctx, tree.Start), tipOf(ctx, g, tree.Base), "HEAD")
		if _, err := g.Change(ctx, "branch", "--no-track", "--", tree.Branch, start); err != nil {
			return err
		}
	}
	_ = w.delete(ctx, *tree) // Git may still list a folder that has gone.
	if err := w.checkOut(ctx, g, *tree); err != nil {
		_ = w.delete(ctx, *tree)
		return err
	}
	tree.Removed, tree.SetUp = false, false
	return nil
}

// Relink gives a project's worktrees to the project that it has become, and mends their link to a repository that has moved.
func (w *Worktrees) Relink(ctx context.Context, oldID string, project thread.Project) error {
	trees, err := w.Store.Worktrees()
	for _, tree := range trees {
		if tree.Project == oldID {
			err = errors.Join(err, w.with(tree.Root, func(tree *store.Worktree) error { return w.relink(ctx, tree, project) }))
		}
	}
	return err
}

func (w *Worktrees) relink(ctx context.Context, tree *store.Worktree, project thread.Project) error {
	tree.Project, tree.Origin = project.ID, project.Path
	g, top, _, err := w.locate(ctx, project)
	if err != nil {
		return nil // It stays with the repository that it has.
	}
	admin, err := g.Line(ctx, "rev-parse", "--path-format=absolute", "--git-path", "worktrees/"+filepath.Base(tree.Root))
	moved := marked(admin, tree.Root) && exists(tree.Root)
	if moved || !paths.IsDir(tree.Repository) {
		tree.Repository = top
	}
	if !moved {
		return err
	}
	// `git worktree repair` would also take over the user's own worktrees, if the repository was copied.
	root, err := os.OpenRoot(tree.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.WriteFile(".git", []byte("gitdir: "+admin+"\n"), 0o666)
}
