package worktrees

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"reins/app/projects"
	"reins/backends/usertext"
	"reins/store"
	"reins/thread"
)

// SetUp has run prepare a thread's worktree with the project's script, unless that has passed or been skipped.
// What does not pass is a ProblemSetup.
func (w *Worktrees) SetUp(ctx context.Context, t thread.Thread, project thread.Project, run func(script string) (thread.ToolCall, error)) error {
	defer w.lock("set up " + t.Worktree.Root)()
	if tree, err := w.Store.Worktree(t.Worktree.Root); err != nil || tree.SetUp {
		return err
	}
	script, err := w.script(t, project)
	if err != nil {
		return err
	}
	if script != "" {
		call, err := run(script)
		switch {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case call.Outcome == thread.OutcomeInterrupted:
			return thread.Problemf(thread.ProblemSetup, "The worktree's set-up script was stopped.").WithRemedy("Run it again, or go on without it.")
		case call.Outcome != thread.OutcomeOK:
			return thread.Problemf(thread.ProblemSetup, "The worktree's set-up script failed.").WithRemedy("Mend it and run it again, or go on without it.")
		}
	}
	return w.SkipSetUp(t.Worktree.Root)
}

// script returns the one from the project's settings or else, with trust, the repository's.
func (w *Worktrees) script(t thread.Thread, project thread.Project) (string, error) {
	if project.SetupScript != "" {
		return project.SetupScript, nil
	}
	if !exists(filepath.Join(t.Workspace, projects.SetupFile)) && !exists(filepath.Join(project.Path, projects.SetupFile)) {
		return "", nil
	}
	trust, err := w.Trust(project, t.Workspace)
	if err != nil {
		return "", err
	}
	if !trust.Trusted {
		return "", thread.Problemf(thread.ProblemSetup, "The set-up script `%s` has not run, because the project is not trusted.", projects.SetupFile).
			WithRemedy("Review and trust the project and run it again, or go on without it.")
	}
	// The text that runs is the text that was trusted. The worktree's own is listed only where it differs.
	var script string
	for _, file := range trust.Files {
		if file.Path == filepath.Join(project.Path, projects.SetupFile) || file.Path == filepath.Join(t.Workspace, projects.SetupFile) {
			script = file.Content
		}
	}
	if projects.IsStandIn(script) {
		return "", thread.Problemf(thread.ProblemSetup, "The set-up script `%s` has not run, because it is not UTF-8 text of at most 1 MB.", projects.SetupFile).
			WithRemedy("Save it as such and run it again, or go on without it.")
	}
	return Script(script), nil
}

// Script makes text that was saved with a BOM or CRLF fit for a shell.
func Script(text string) string {
	return strings.TrimSpace(usertext.Plain(text))
}

// SkipSetUp counts a worktree as set up.
func (w *Worktrees) SkipSetUp(root string) error {
	return w.with(root, func(tree *store.Worktree) error {
		tree.SetUp = true
		return nil
	})
}
