// Package ship commits, pushes and opens pull requests, with the user's own git and gh.
package ship

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"reins/app/git"
	"reins/backends"
	"reins/backends/redact"
	"reins/thread"
)

// Workspace is a thread's folder, and what shipping needs from around it.
type Workspace struct {
	Thread thread.Thread
	// Git respects the project's trust.
	Git git.Git
	// Env is the user's own environment, for commands whose programs they have agreed to.
	Env []string
	// Closed is a folder of which no model is told.
	Closed string
	// Covered reports whether trust covers what git runs when it reads here.
	Covered func() bool
	// Touched lists the files that the thread changed, absolute or from its workspace.
	Touched  func() ([]string, error)
	Ask      func(context.Context, backends.Aside) (string, error)
	Redactor func() *redact.Redactor
	// Tell leaves a notice in the thread.
	Tell func(text string)
}

// Allowances remembers the hooks that the user has allowed.
type Allowances interface {
	AllowedHooks(project string) ([]string, error)
	AllowHooks(project, hash string) error
}

// Shipper is safe for concurrent use.
type Shipper struct {
	Allowances Allowances

	// running holds, by top folder, the function that cancels what is under way there.
	running sync.Map
	watches watches
}

// repo is a workspace whose Git runs in the top folder of its repository.
type repo struct {
	Workspace
	// prefix is the way from there to the workspace.
	prefix, gitDir string
	// branch is empty when HEAD is detached, and head before the first commit.
	branch, head string
}

func open(ctx context.Context, w Workspace) (*repo, error) {
	output, err := w.Git.Line(ctx, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix")
	if failure, failed := errors.AsType[*git.Failure](err); failed {
		return nil, quoting(failure.Stderr, thread.Problemf(thread.ProblemNotFound, "This folder is not in a git repository that git can use.").
			WithRemedy("To make it one, run `git init` in it."))
	} else if err != nil {
		return nil, err
	}
	lines := strings.SplitN(output+"\n\n", "\n", 4)
	r := &repo{Workspace: w, gitDir: lines[1], prefix: lines[2]}
	r.Git.Dir = lines[0]
	r.branch, r.head = strings.TrimPrefix(r.value(ctx, "symbolic-ref", "--quiet", "HEAD"), "refs/heads/"), r.resolve(ctx, "HEAD")
	return r, ctx.Err()
}

// value is the answer of a read, or "" if it has none.
func (r *repo) value(ctx context.Context, args ...string) string {
	if output, err := r.Git.Line(ctx, args...); err == nil {
		return output
	}
	return ""
}

func (r *repo) resolve(ctx context.Context, ref string) string {
	return r.value(ctx, "rev-parse", "--quiet", "--verify", ref)
}

// longestAction ends one that nobody cancels.
const longestAction = 30 * time.Minute

// begin opens the repository for the one action that may run in it. The context ends at Cancel.
func (s *Shipper) begin(ctx context.Context, w Workspace) (_ context.Context, r *repo, end func(), err error) {
	if r, err = open(ctx, w); err != nil {
		return nil, nil, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, longestAction)
	if _, taken := s.running.LoadOrStore(r.Git.Dir, cancel); taken {
		cancel()
		return nil, nil, nil, thread.Problemf(thread.ProblemConflict, "A commit or push is already under way in this folder.").WithRemedy("Wait for it, or cancel it.")
	}
	return ctx, r, func() { s.running.Delete(r.Git.Dir); cancel() }, nil
}

// Cancel ends the action that is under way in the workspace, if there is one.
func (s *Shipper) Cancel(ctx context.Context, w Workspace) error {
	r, err := open(ctx, w)
	if err != nil {
		return err
	}
	if cancel, found := s.running.Load(r.Git.Dir); found {
		cancel.(context.CancelFunc)()
	}
	return nil
}

func quoting(output string, problem *thread.Problem) *thread.Problem {
	problem.Detail = strings.TrimSpace(output)
	return problem
}
