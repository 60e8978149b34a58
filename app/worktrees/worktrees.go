// Package worktrees gives a thread a git worktree and a branch of its own, merges it back, and removes it when nothing would be lost.
package worktrees

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"reins/app/api"
	"reins/app/git"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/store"
	"reins/thread"
)

// Worktrees is safe for concurrent use.
type Worktrees struct {
	// Dir holds one folder for each worktree.
	Dir   string
	Store *store.Store
	// Git runs git in a folder of a project, which may have been removed.
	Git func(projectID, dir string) (git.Git, error)
	// Trust reads the configuration of a project as one of its workspaces holds it.
	Trust func(project thread.Project, workspace string) (api.Trust, error)
	// Show gives a thread the present state of its worktree.
	Show func(threadID string, worktree thread.Worktree) error

	// locks holds a mutex for each worktree, set-up and repository.
	locks sync.Map
}

func (w *Worktrees) lock(key string) (unlock func()) {
	mutex, _ := w.locks.LoadOrStore(key, &sync.Mutex{})
	mutex.(*sync.Mutex).Lock()
	return mutex.(*sync.Mutex).Unlock
}

// Holding returns the worktree that a path is in.
func (w *Worktrees) Holding(path string) (_ store.Worktree, found bool) {
	rest, inside := paths.Below(w.Dir, path)
	if !inside {
		return store.Worktree{}, false
	}
	name, _, _ := strings.Cut(filepath.ToSlash(rest), "/")
	tree, err := w.Store.Worktree(filepath.Join(w.Dir, name))
	return tree, err == nil
}

// Workspace is the project's folder in a worktree.
func Workspace(tree store.Worktree) string { return filepath.Join(tree.Root, tree.Prefix) }

// with runs a step on a worktree, of which only one runs at a time, and saves and shows what it changed.
func (w *Worktrees) with(root string, step func(*store.Worktree) error) error {
	if root == "" {
		return thread.Invalidf("This thread works in the project's own folder, not in a worktree.")
	}
	defer w.lock(root)()
	tree, err := w.Store.Worktree(root)
	if err != nil {
		return err
	}
	before := tree
	if err = step(&tree); tree == before {
		return err
	}
	threads, listErr := w.Store.ThreadsIn(Workspace(tree))
	err = errors.Join(err, listErr, w.Store.SaveWorktree(tree))
	for _, t := range threads {
		if showErr := w.Show(t.ID, tree.Worktree); !thread.IsProblem(showErr, thread.ProblemNotFound) {
			err = errors.Join(err, showErr)
		}
	}
	return err
}

// Env adds to env what tells a thread's programs of its worktree.
func Env(t thread.Thread, env []string) []string {
	if t.Worktree.Root == "" {
		return env
	}
	port := strconv.Itoa(t.Worktree.Port)
	return proc.Setenv(proc.Setenv(proc.Setenv(env, "PORT", port), "REINS_PORT", port), "REINS_PROJECT", t.Worktree.Origin)
}

// Follow notes the branch that a worktree is on now, since an agent or the user may have changed it.
func (w *Worktrees) Follow(root string) error {
	return w.with(root, func(tree *store.Worktree) error {
		follow(tree)
		return nil
	})
}

func follow(tree *store.Worktree) {
	if admin := adminFolder(tree.Root); marked(admin, tree.Root) {
		if branch, ok := strings.CutPrefix(paths.FirstLine(filepath.Join(admin, "HEAD")), "ref: refs/heads/"); ok && branch != ".invalid" {
			tree.Branch = branch
		}
	}
}

// markFile is put in the folder that git keeps for a worktree. It tells ours from one that was made by hand in the same place.
const markFile = "reins"

func marked(admin, root string) bool {
	return admin != "" && paths.FirstLine(filepath.Join(admin, markFile)) == root
}

// adminFolder returns the folder in which git keeps a worktree's HEAD and index, or "".
func adminFolder(root string) string {
	if admin, ok := strings.CutPrefix(paths.FirstLine(filepath.Join(root, ".git")), "gitdir: "); ok {
		return paths.Join(root, admin)
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func feeding(g git.Git, entries []string) git.Git {
	g.Stdin = strings.NewReader(strings.Join(entries, "\x00"))
	return g
}

// exitedWith reports whether git ran and ended with that code.
func exitedWith(err error, code int) bool {
	failure, ok := errors.AsType[*git.Failure](err)
	return ok && failure.Code == code
}

func tipOf(ctx context.Context, g git.Git, branch string) string {
	if branch == "" {
		return ""
	}
	commit, _ := g.Line(ctx, "show-ref", "--verify", "--hash", "refs/heads/"+branch)
	return commit
}

// explained puts what git said under a message of ours.
func explained(err error, problem *thread.Problem) error {
	failure, ok := errors.AsType[*git.Failure](err)
	if !ok {
		return err
	}
	problem.Detail = failure.Stderr
	return problem
}
