package worktrees

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/store"
	"reins/thread"
)

// merge is a merge that has been looked at.
type merge struct {
	api.MergePreview
	// into is the user's checkout, and dirty what differs there from its HEAD.
	into  git.Git
	dirty status
	// from and onto are the commits of the worktree and of the base.
	from, onto string
}

// PreviewMerge serves api.WorktreeMergePreview.
func (w *Worktrees) PreviewMerge(ctx context.Context, t thread.Thread) (api.MergePreview, error) {
	var m merge
	err := w.Ensure(ctx, t)
	if err == nil {
		err = w.with(t.Worktree.Root, func(tree *store.Worktree) error { return w.look(ctx, tree, &m) })
	}
	return m.MergePreview, err
}

func (w *Worktrees) look(ctx context.Context, tree *store.Worktree, m *merge) error {
	follow(tree)
	m.Branch, m.Base = tree.Branch, tree.Base
	g, err := w.Git(tree.Project, tree.Root)
	if err != nil {
		return err
	}
	own, statusErr := statusOf(ctx, g)
	m.Uncommitted, m.from, m.onto = slices.Concat(own.changed, own.untracked), g.Commit(ctx, "HEAD"), tipOf(ctx, g, tree.Base)
	m.Commits, err = g.Entries(ctx, append([]string{"log", "-z", "--no-show-signature", "--reverse", "--format=%s", "--ignore-missing", "HEAD", "--not"}, taken(ctx, g, *tree)...)...)
	if err := errors.Join(statusErr, err); err != nil {
		return err
	}
	if m.into, err = w.Git(tree.Project, tree.Repository); err == nil {
		err = m.checkBase(ctx, adminFolder(tree.Root))
	}
	if err != nil {
		m.Problem = thread.AsProblem(err)
	}
	return nil
}

func conflictf(format string, args ...any) *thread.Problem {
	return thread.Problemf(thread.ProblemConflict, format, args...)
}

func (m *merge) checkBase(ctx context.Context, admin string) error {
	switch {
	case m.Base == "":
		return conflictf("The worktree began from a commit on no branch, so there is nothing to merge it into.").WithRemedy("Merge `%s` with git.", m.Branch)
	case m.onto == "":
		return conflictf("The branch `%s` is gone.", m.Base).WithRemedy("Make it again, or merge `%s` with git.", m.Branch)
	case unfinished(admin):
		return conflictf("The worktree is in the middle of a merge or a rebase.").WithRemedy("Finish or abort it.")
	}
	current, currentErr := m.into.Line(ctx, "branch", "--show-current")
	gitDir, dirErr := m.into.Line(ctx, "rev-parse", "--absolute-git-dir")
	var err error
	m.dirty, err = statusOf(ctx, m.into)
	switch err := cmp.Or(currentErr, dirErr, err); {
	case err != nil:
		return err
	case unfinished(gitDir):
		return conflictf("The project's folder is in the middle of a merge or a rebase.").WithRemedy("Finish or abort it there.")
	case current != m.Base:
		return conflictf("The project's folder is on `%s`, not on `%s`.", cmp.Or(current, "a detached HEAD"), m.Base).WithRemedy("Run `git switch %s` there.", m.Base)
	case len(m.dirty.staged) > 0:
		return conflictf("The project's folder has staged changes to %s, which would be mixed into the merge.", thread.Paths(m.dirty.staged, 3)).WithRemedy("Commit or unstage them.")
	}
	return nil
}

// Merge serves api.WorktreeMerge. It runs with env, and with hooks unless they are skipped, so the user must have reviewed them.
func (w *Worktrees) Merge(ctx context.Context, t thread.Thread, env []string, how api.MergeParams) (result api.MergeResult, err error) {
	if err := w.Ensure(ctx, t); err != nil {
		return result, err
	}
	err = w.with(t.Worktree.Root, func(tree *store.Worktree) error {
		defer w.lock("merge " + tree.Repository)()
		var m merge
		switch err := w.look(ctx, tree, &m); {
		case err != nil:
			return err
		case m.Problem != nil:
			return m.Problem
		case len(m.Uncommitted) > 0 && (!how.LeaveUncommitted || len(m.Commits) == 0):
			return conflictf("The worktree has uncommitted changes to %s.", thread.Paths(m.Uncommitted, 3)).WithRemedy("Commit them first.")
		case len(m.Commits) == 0:
			return conflictf("There is nothing to merge: `%s` has all the commits of `%s`.", m.Base, m.Branch)
		}
		if how.Message = strings.TrimSpace(how.Message); how.Squash {
			how.Message = cmp.Or(how.Message, t.Title)
		}
		how.Message = cmp.Or(how.Message, "Merge branch '"+m.Branch+"'")
		m.into.Env, m.into.Hooks = env, !how.Hooks.Skip
		// Once begun, it is finished or undone.
		if result, err = m.run(context.WithoutCancel(ctx), how); result.Commit != "" {
			tree.Merged = m.from
		}
		return err
	})
	return result, err
}

// run tries the merge in git's object store, and touches the checkout only if that shows neither a conflict nor a file in the way.
func (m *merge) run(ctx context.Context, how api.MergeParams) (api.MergeResult, error) {
	tried, err := m.into.Entries(ctx, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", m.onto, m.from)
	if exitedWith(err, 1) && len(tried) > 1 {
		return api.MergeResult{Conflicts: tried[1:]}, nil
	} else if err != nil {
		return api.MergeResult{}, explained(err, conflictf("Git could not work out the merge.").WithRemedy("It takes git 2.38 or newer, and branches with a common history."))
	}
	changes, err := m.into.Entries(ctx, "diff-tree", "-r", "-z", "--name-status", m.onto, tried[0])
	if err != nil {
		return api.MergeResult{}, err
	}
	changed := map[string]string{}
	for pair := range slices.Chunk(changes, 2) {
		changed[pair[1]] = pair[0]
	}
	if blocked := m.inTheWay(changed); len(blocked) > 0 {
		return api.MergeResult{}, conflictf("The merge would overwrite %s, which the project's folder has not committed.", thread.Paths(blocked, 3)).WithRemedy("Commit, stash or move that first.")
	}
	commands := [][]string{{"merge", "--no-autostash", "--ff", "--commit", "--no-squash", "--no-edit", "-m", how.Message, m.from}}
	if how.Squash && len(changed) == 0 {
		commands = nil
	} else if how.Squash {
		commands = [][]string{{"merge", "--no-autostash", "--ff", "--squash", m.from}, {"commit", "--quiet", "-m", how.Message}}
	}
	for _, args := range commands {
		if output, err := m.into.Change(ctx, args...); err != nil {
			return api.MergeResult{}, m.undo(ctx, changed, output, err)
		}
	}
	return api.MergeResult{Commit: m.into.Commit(ctx, "HEAD")}, nil
}

// inTheWay lists the user's own work on the paths that the merge changes. Git itself would overwrite an ignored file.
func (m *merge) inTheWay(changed map[string]string) []string {
	blocked := slices.DeleteFunc(slices.Clone(m.dirty.changed), func(name string) bool { return changed[name] == "" })
	for name, how := range changed {
		if how != "A" {
			continue
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if info, err := os.Lstat(filepath.Join(m.into.Dir, dir)); err == nil && !info.IsDir() {
				name = dir
			}
		}
		_ = filepath.WalkDir(filepath.Join(m.into.Dir, name), func(file string, entry os.DirEntry, err error) error {
			if relative, _ := filepath.Rel(m.into.Dir, file); err == nil && !entry.IsDir() && changed[filepath.ToSlash(relative)] != "D" {
				blocked = append(blocked, filepath.ToSlash(relative))
			}
			return nil
		})
	}
	return slices.Compact(slices.Sorted(slices.Values(blocked)))
}

// undo puts back only the files that the merge changed. `git merge --abort` would also drop changes of the user's that a hook staged.
func (m *merge) undo(ctx context.Context, changed map[string]string, output []byte, cause error) error {
	staged, err := m.into.Entries(ctx, "diff-index", "--cached", "-z", "--name-only", "HEAD")
	var own []string
	for _, name := range staged {
		if changed[name] != "" {
			own = append(own, ":(literal)"+name)
		}
	}
	g := m.into
	if g.Hooks = false; err == nil && len(own) > 0 {
		_, err = feeding(g, own).Change(ctx, "restore", "--source=HEAD", "--staged", "--worktree", "--pathspec-from-file=-", "--pathspec-file-nul")
	}
	if err == nil {
		_, err = g.Change(ctx, "reset", "--quiet")
	}
	problem := conflictf("Git or one of the repository's hooks refused the merge. The project's folder is as it was.").WithRemedy("Mend what it names, then merge again.")
	if err != nil {
		problem = conflictf("Git refused the merge, and it could not be undone: %v.", err).WithRemedy("Look at `git status` in the project's folder.")
	}
	problem.Detail = strings.TrimSpace(string(output) + "\n" + cmp.Or(thread.AsProblem(cause).Detail, cause.Error()))
	return problem
}
