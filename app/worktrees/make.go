package worktrees

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/paths"
	"reins/store"
	"reins/thread"
)

// locate returns the top of the checkout that holds a project, and the way from there to the project.
func (w *Worktrees) locate(ctx context.Context, project thread.Project) (g git.Git, top, prefix string, err error) {
	if !paths.IsDir(project.Path) {
		return g, "", "", thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", project.Path)
	}
	if g, err = w.Git(project.ID, project.Path); err != nil {
		return g, "", "", err
	}
	if top, err = g.Line(ctx, "rev-parse", "--show-toplevel"); err != nil {
		return g, "", "", explained(err, thread.Invalidf("A worktree needs a git repository, and this folder is not in one.").
			WithRemedy("Run `git init` in it and make a commit."))
	}
	prefix, err = g.Line(ctx, "rev-parse", "--show-prefix")
	return g, filepath.FromSlash(top), prefix, err
}

// Bases serves api.WorktreeBases.
func (w *Worktrees) Bases(ctx context.Context, project thread.Project) (bases api.Bases) {
	g, _, _, err := w.locate(ctx, project)
	if err == nil {
		var names string
		names, err = g.Line(ctx, "for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads")
		bases.Branches = strings.FieldsFunc(names, func(c rune) bool { return c == '\n' })
		bases.Current, _ = g.Line(ctx, "branch", "--show-current") // It fails only where the line above has.
	}
	if err == nil && len(bases.Branches) == 0 && g.Commit(ctx, "HEAD") == "" {
		err = noCommit()
	}
	if err != nil {
		bases.Problem = thread.AsProblem(err)
	}
	return bases
}

func noCommit() error {
	return thread.Invalidf("A worktree begins from a commit, and this repository has none yet.").WithRemedy("Make a first commit.")
}

// Make adds a worktree on a new branch, and has add give it its first thread. If that fails, it is removed again.
func (w *Worktrees) Make(ctx context.Context, project thread.Project, wanted api.NewWorktree, add func(store.Worktree) error) error {
	g, top, prefix, err := w.locate(ctx, project)
	if err != nil {
		return err
	}
	tree := store.Worktree{Project: project.ID, Repository: top, Prefix: prefix}
	tree.Origin = project.Path
	if tree.Base, tree.Start, err = startOf(ctx, g, wanted); err != nil {
		return err
	}
	if _, err := g.Read(ctx, "cat-file", "-e", tree.Start+":"+prefix); err != nil {
		return explained(err, thread.Invalidf("The project's folder `%s` is not committed in `%s`.", prefix, cmp.Or(tree.Base, tree.Start)).
			WithRemedy("Commit it, or choose another branch."))
	}
	tree.Root = filepath.Join(w.Dir, cmp.Or(slug(filepath.Base(top)), "project")+"-"+strings.ToLower(rand.Text()[:6]))
	unlock := w.lock(tree.Root)
	err = w.reserve(ctx, g, &tree, wanted.Name)
	if err == nil {
		err = w.checkOut(ctx, g, tree)
	}
	if err == nil {
		err = add(tree)
	}
	if err != nil && tree.Branch != "" {
		ctx := context.WithoutCancel(ctx)
		_ = w.delete(ctx, tree) // What is left of it is listed among the leftovers.
		if _, deleteErr := g.Change(ctx, "update-ref", "-d", "refs/heads/"+tree.Branch, tree.Start); deleteErr == nil && !exists(tree.Root) {
			_ = w.Store.DeleteWorktree(tree.Root)
		}
	}
	unlock()
	return err
}

func startOf(ctx context.Context, g git.Git, wanted api.NewWorktree) (base, commit string, err error) {
	if base = wanted.Base; base == "" {
		if base, err = g.Line(ctx, "branch", "--show-current"); err != nil {
			return "", "", err
		}
		commit = g.Commit(ctx, "HEAD")
	} else if commit = tipOf(ctx, g, base); commit == "" && g.Commit(ctx, "HEAD") != "" {
		return "", "", thread.Problemf(thread.ProblemNotFound, "The repository has no branch `%s`.", base).WithRemedy("Choose one of its local branches.")
	}
	if commit == "" {
		return "", "", noCommit()
	}
	if wanted.Commit != "" {
		if commit = g.Commit(ctx, wanted.Commit); commit == "" {
			return "", "", thread.Problemf(thread.ProblemNotFound, "The repository has no commit `%s`.", wanted.Commit)
		}
	}
	return base, commit, nil
}

// reserve makes the branch and records the worktree, with a name and a port that no other has.
func (w *Worktrees) reserve(ctx context.Context, g git.Git, tree *store.Worktree, name string) error {
	defer w.lock("names")()
	others, err := w.Store.Worktrees()
	if err != nil {
		return err
	}
	if tree.Port, err = freePort(others); err != nil {
		return err
	}
	branch, err := freeBranch(ctx, g, name, others, tree.Repository)
	if err != nil {
		return err
	}
	if _, err := g.Change(ctx, "branch", "--no-track", branch, tree.Start); err != nil {
		return err
	}
	tree.Branch, tree.OwnBranch = branch, branch
	return w.Store.SaveWorktree(*tree)
}

// checkOut makes the folder of a worktree whose branch exists.
func (w *Worktrees) checkOut(ctx context.Context, g git.Git, tree store.Worktree) error {
	if err := os.MkdirAll(w.Dir, 0o700); err != nil {
		return err
	}
	// Git reads every worktree's folder as it adds one, and fails on one that is half made.
	unlock := w.lock(tree.Repository)
	_, err := g.Change(ctx, "worktree", "add", "--quiet", "--", tree.Root, tree.Branch)
	unlock()
	if err != nil {
		problem := thread.Problemf(thread.ProblemConflict, "Git could not make a worktree on `%s`.", tree.Branch)
		if g.Disarmed {
			problem.Remedy = "If it needs the repository's filters, trust the project first."
		}
		return explained(err, problem)
	}
	admin := adminFolder(tree.Root)
	if admin == "" {
		return thread.Problemf(thread.ProblemConflict, "`%s` is no worktree, although git made it.", tree.Root)
	}
	return errors.Join(os.WriteFile(filepath.Join(admin, markFile), []byte(tree.Root+"\n"), 0o666), os.MkdirAll(Workspace(tree), 0o777), copyIncluded(ctx, g, tree))
}
