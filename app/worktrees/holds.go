package worktrees

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"reins/app/git"
	"reins/backends/paths"
	"reins/store"
	"reins/thread"
)

// fixed says why a worktree must stay whatever the user answers, or "".
func (w *Worktrees) fixed(tree store.Worktree) (string, error) {
	threads, err := w.Store.ThreadsIn(Workspace(tree))
	if err != nil {
		return "", err
	}
	for _, t := range threads {
		if !t.Archived {
			return "the thread “" + t.Title + "” works in it", nil
		}
	}
	projects, err := w.Store.Projects()
	for _, project := range projects {
		if paths.Within(tree.Root, project.Path) {
			return "the project “" + project.Name + "” is in it", nil
		}
	}
	info, statErr := os.Lstat(tree.Root)
	if statErr != nil {
		return "", err
	}
	admin := adminFolder(tree.Root)
	switch {
	case !info.IsDir() || tree.Removed || paths.IsDir(filepath.Join(tree.Root, ".git")) || exists(admin) && !marked(admin, tree.Root):
		return "it is not the worktree that Reins made", err
	case admin != "" && exists(filepath.Join(admin, "locked")):
		return "it is locked with `git worktree lock`", err
	}
	return "", err
}

// holds lists the work that would be lost, or left on a branch alone, if a worktree were removed. In doubt there is some.
func (w *Worktrees) holds(ctx context.Context, tree store.Worktree) []string {
	admin := adminFolder(tree.Root)
	if !marked(admin, tree.Root) {
		return []string{"files that git cannot check, since its repository is gone"}
	}
	g, err := w.Git(tree.Project, tree.Root)
	var found []string
	if err == nil {
		found, err = unsaved(ctx, g, tree)
	}
	if err != nil {
		return []string{"files that git cannot check (" + err.Error() + ")"}
	}
	if unfinished(admin) {
		found = append(found, "an unfinished merge or rebase")
	}
	if exists(filepath.Join(admin, "modules")) {
		found = append(found, "the repositories of its submodules")
	}
	return found
}

// unfinished reports whether the checkout with that git folder is in the middle of an operation.
func unfinished(gitDir string) bool {
	return slices.ContainsFunc([]string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"}, func(name string) bool {
		return exists(filepath.Join(gitDir, name))
	})
}

// status sorts the paths that differ from HEAD, from the top of the checkout.
type status struct{ staged, changed, untracked, ignored []string }

func statusOf(ctx context.Context, g git.Git, options ...string) (s status, err error) {
	entries, err := g.Entries(ctx, append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none"}, options...)...)
	for _, entry := range entries {
		switch name := entry[3:]; entry[0] {
		case '?':
			s.untracked = append(s.untracked, name)
		case '!':
			s.ignored = append(s.ignored, name)
		case ' ':
			s.changed = append(s.changed, name)
		default:
			s.staged, s.changed = append(s.staged, name), append(s.changed, name)
		}
	}
	return s, err
}

func unsaved(ctx context.Context, g git.Git, tree store.Worktree) (found []string, err error) {
	s, err := statusOf(ctx, g, "--ignored=matching")
	if err != nil {
		return nil, err
	}
	// Status does not look at files that are marked assume-unchanged or skip-worktree.
	tagged, err := g.Entries(ctx, "ls-files", "-z", "-v")
	if err != nil {
		return nil, err
	}
	var hidden []string
	for _, entry := range tagged {
		if entry[0] != 'H' && entry[0] != 'M' && exists(filepath.Join(tree.Root, entry[2:])) {
			hidden = append(hidden, entry[2:])
		}
	}
	precious := slices.DeleteFunc(s.ignored, func(name string) bool { return replaceable(tree, name) })
	for i, names := range [][]string{s.changed, s.untracked, precious, hidden} {
		if len(names) > 0 {
			found = append(found, []string{"uncommitted changes to ", "the untracked ", "the ignored ", "the unwatched "}[i]+thread.Paths(names, 3))
		}
	}
	count, err := g.Line(ctx, append([]string{"rev-list", "--count", "--ignore-missing", "HEAD", "--not", "--remotes"}, taken(ctx, g, tree)...)...)
	switch branch, _ := g.Line(ctx, "branch", "--show-current"); {
	case count == "0":
	case branch == "":
		found = append(found, commits(count)+" on no branch")
	default:
		found = append(found, commits(count)+" on `"+branch+"`, neither merged nor pushed")
	}
	return found, err
}

func commits(count string) string {
	if count == "1" {
		return "1 commit"
	}
	return count + " commits"
}

// taken names the commits whose history the base has: its tip, and what was squashed into it.
func taken(ctx context.Context, g git.Git, tree store.Worktree) []string {
	names := []string{tipOf(ctx, g, tree.Base), tree.Merged}
	if tree.Base == "" {
		names = append(names, tree.Start)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
