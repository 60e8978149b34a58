package ship

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/proc"
	"reins/thread"
)

// Commit works on a copy of the index, so that one that fails leaves the user's as it was.
func (s *Shipper) Commit(ctx context.Context, w Workspace, p api.CommitParams) (outcome api.ShipOutcome, err error) {
	if strings.TrimSpace(p.Message) == "" {
		return outcome, thread.Invalidf("The commit has no message.").WithRemedy("Write one.")
	}
	ctx, r, end, err := s.begin(ctx, w)
	if err != nil {
		return outcome, err
	}
	defer end()
	if err := r.checkBranch(ctx, p.NewBranch); err != nil {
		return outcome, err
	}
	if outcome.Review, err = s.review(ctx, r, committing, p.Hooks); outcome.Review != nil || err != nil {
		return outcome, err
	}
	scratch, err := os.MkdirTemp("", "reins-commit-")
	if err != nil {
		return outcome, err
	}
	defer os.RemoveAll(scratch)
	index, message := filepath.Join(scratch, "index"), filepath.Join(scratch, "message")
	if err := errors.Join(r.copyIndex(index), os.WriteFile(message, []byte(p.Message), 0o600)); err != nil {
		return outcome, err
	}
	own, copied := git.Git{Dir: r.Git.Dir, Env: r.Env}, git.Git{Dir: r.Git.Dir, Env: proc.Setenv(r.Env, "GIT_INDEX_FILE", index)}
	entries, err := uncommitted(ctx, copied)
	if err != nil {
		return outcome, err
	}
	if problem := r.noCommit(ctx, entries); problem != nil {
		return outcome, problem
	}
	chosen, others, err := choose(entries, p.Paths)
	if err != nil {
		return outcome, err
	}
	if err := stage(ctx, copied, chosen, others); err != nil {
		return outcome, err
	}
	if r.resolve(ctx, "HEAD") != r.head {
		return outcome, thread.Problemf(thread.ProblemConflict, "The branch moved while the commit was being prepared.").WithRemedy("Try again.")
	}
	if p.NewBranch != "" {
		if _, err := own.Change(ctx, "checkout", "--quiet", "--no-track", "-b", p.NewBranch); err != nil {
			return outcome, err
		}
	}
	err = run(ctx, copied, p.Hooks, "commit", "--quiet", "--cleanup=whitespace", "--file="+message)

	ctx = context.WithoutCancel(ctx)
	// A cancel during the post-commit hook comes too late. The commit is ours if it holds what was staged.
	_, differs := copied.Read(ctx, "diff-index", "--cached", "--quiet", "--ita-invisible-in-index", "HEAD", "--")
	if err != nil && (r.resolve(ctx, "HEAD") == r.head || differs != nil) {
		if p.NewBranch != "" {
			r.leave(ctx, own, p.NewBranch)
		}
		return outcome, err
	}
	hash, subject, _ := strings.Cut(r.value(ctx, "log", "-1", "--no-show-signature", "--format=%h %s", "HEAD", "--"), " ")
	outcome.Done = fmt.Sprintf("Committed `%s` on `%s`%s: %s", hash, cmp.Or(p.NewBranch, r.branch), p.Hooks.Remark(), thread.Headline(subject, 200))
	r.Tell(outcome.Done)
	if err := r.catchUp(ctx, own, chosen, others); err != nil {
		return outcome, quoting(err.Error(), thread.Problemf(thread.ProblemConflict, "The commit `%s` was made, but the index could not be brought up to it.", hash).
			WithRemedy("Run `git restore --staged` on its files."))
	}
	return outcome, nil
}

// choose splits the entries into those at the paths and the rest.
func choose(entries []entry, paths []string) (chosen, others []entry, err error) {
	wanted := map[string]bool{}
	for _, path := range paths {
		wanted[path] = true
	}
	for _, e := range entries {
		if wanted[e.Path] {
			chosen = append(chosen, e)
			delete(wanted, e.Path)
		} else {
			others = append(others, e)
		}
	}
	for path := range wanted {
		return nil, nil, thread.Problemf(thread.ProblemConflict, "`%s` has no uncommitted change.", path).WithRemedy("Look at the list again.")
	}
	if len(chosen) == 0 {
		err = thread.Invalidf("No file is chosen.").WithRemedy("Tick at least one.")
	}
	return chosen, others, err
}

func (r *repo) isBranchName(ctx context.Context, name string) bool {
	return name != "" && r.value(ctx, "check-ref-format", "--branch", name) == name
}

func (r *repo) checkBranch(ctx context.Context, name string) error {
	switch {
	case name == "" && r.branch == "":
		return cmp.Or(r.unfinished(), thread.Problemf(thread.ProblemConflict, "HEAD is detached, so the commit would be on no branch.").WithRemedy("Name a new branch for it."))
	case name == "":
		return nil
	case r.branch != "" && r.branch == r.Thread.Worktree.Branch:
		return thread.Invalidf("This thread's worktree already has a branch of its own.").WithRemedy("Commit on `%s`.", r.branch)
	case !r.isBranchName(ctx, name):
		return thread.Invalidf("`%s` cannot be the name of a branch.", name).WithRemedy("Use letters, digits, dashes and slashes, as in `fix/login`.")
	case r.resolve(ctx, "refs/heads/"+name) != "":
		return thread.Problemf(thread.ProblemConflict, "The branch `%s` already exists.", name).WithRemedy("Choose another name.")
	}
	return nil
}

// leave takes back a new branch on which nothing was committed.
func (r *repo) leave(ctx context.Context, g git.Git, branch string) {
	if r.resolve(ctx, "HEAD") != r.head {
		return
	}
	back := []string{"symbolic-ref", "HEAD", "refs/heads/" + r.branch}
	if r.branch == "" {
		back = []string{"update-ref", "--no-deref", "HEAD", r.head}
	}
	if _, err := g.Change(ctx, back...); err == nil {
		_, _ = g.Change(ctx, "update-ref", "-d", "refs/heads/"+branch) // One that stays behind holds nothing new.
	}
}
