package changes

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/api"
	"reins/app/checkpoints"
	"reins/app/checkpoints/scan"
	"reins/app/git"
	"reins/thread"
)

// History compares the checkpoints of one thread.
type History struct {
	Checkpoints *checkpoints.Store
	Thread      thread.Thread
	// Git runs in the checkpoints' repository.
	Git git.Git
	// Ended has Whole take the last turn's checkpoint for the workspace.
	Ended bool
}

var errNoCheckpoints = thread.Problemf(thread.ProblemMissing, "No checkpoint of the files was taken here, as none is for an imported turn.").
	WithRemedy("Each edit shows in its call, and the repository's changes under Uncommitted.")

// Turn lists what a turn changed, or has changed so far.
func (h History) Turn(ctx context.Context, turn thread.Turn) (api.Changes, error) {
	changes, around := api.Changes{Turn: turn.Number}, turn.Checkpoints
	if around.Before == "" {
		if turn.Number == 0 || turn.Status == thread.TurnRunning {
			return changes, nil
		}
		return changes, errNoCheckpoints
	}
	// What a finished turn did can be shown even if the workspace is gone.
	now, err := h.Checkpoints.Take(ctx, h.Thread)
	if turn.Status == thread.TurnRunning || around.After == "" {
		if around.After = now; err != nil {
			return changes, err
		}
	}
	if changes.Files, _, err = h.between(ctx, around.Before, around.After); err != nil || now == "" {
		return arrange(changes), err
	}
	later, err := h.Checkpoints.Diff(ctx, h.Thread, around.After, now)
	markSince(changes.Files, later)
	return arrange(changes), err
}

func markSince(files []api.ChangedFile, later []checkpoints.Change) {
	now := map[string]api.FileSide{}
	for _, change := range later {
		if !change.Unsaved {
			now[change.Path] = sideOf(fmt.Sprintf("%o", change.New.Mode), change.New.Blob)
		}
	}
	for i, file := range files {
		side, changed := now[file.Path]
		switch {
		case !changed || file.Skipped != "":
		case now[cmp.Or(file.OldPath, file.Path)] == file.Old && (file.OldPath == "" || side.Mode == ""):
			files[i].Since = api.SinceReverted
		default:
			files[i].Since = api.SinceEdited
		}
	}
}

// Whole compares the workspace with what it was before the first turn, in the files that some turn changed.
func (h History) Whole(ctx context.Context, turns []thread.Turn) (changes api.Changes, err error) {
	saved := slices.DeleteFunc(slices.Clone(turns), func(turn thread.Turn) bool { return turn.Checkpoints.Before == "" })
	if len(saved) == 0 {
		if len(turns) == 0 || turns[0].Status == thread.TurnRunning {
			return changes, nil
		}
		return changes, errNoCheckpoints
	}
	now := saved[len(saved)-1].Checkpoints.After
	if !h.Ended || now == "" {
		if taken, err := h.Checkpoints.Take(ctx, h.Thread); err == nil { // It fails when its worktree has been removed.
			now = taken
		} else if now == "" {
			return changes, err
		}
	}
	first := saved[0].Checkpoints.Before
	files, unsavedAtFirst, err := h.between(ctx, first, now)
	if err != nil {
		return changes, err
	}
	touched, err := h.touched(ctx, saved, now)
	changes.Files = slices.DeleteFunc(files, func(file api.ChangedFile) bool {
		return !touched[file.Path] && !touched[file.OldPath]
	})
	// An ignored file is saved from the turn in which an edit first names it, so its change counts from there.
	pending := slices.DeleteFunc(unsavedAtFirst, func(path string) bool { return !touched[path] })
	for _, turn := range saved[1:] {
		if len(pending) == 0 || err != nil {
			break
		}
		var unsaved []string
		files, unsaved, err = h.between(ctx, turn.Checkpoints.Before, now)
		for _, file := range files {
			if file.Skipped == "" && slices.Contains(pending, file.Path) {
				changes.Files = append(changes.Files, file)
			}
		}
		pending = slices.DeleteFunc(pending, func(path string) bool { return !slices.Contains(unsaved, path) })
	}
	return arrange(changes), err
}

// touched returns the paths that differ across any one turn.
func (h History) touched(ctx context.Context, turns []thread.Turn, now thread.Checkpoint) (map[string]bool, error) {
	paths := map[string]bool{}
	var pairs strings.Builder
	for _, turn := range turns {
		before, after := turn.Checkpoints.Before, turn.Checkpoints.After
		if after == "" || turn.Status == thread.TurnRunning {
			after = now
		}
		if after != before {
			fmt.Fprintln(&pairs, after, before) // A commit, and what to take for its parent.
		}
		for _, path := range turn.TooLarge {
			if rest, err := filepath.Rel(h.Thread.Workspace, path); err == nil {
				paths[filepath.ToSlash(rest)] = true
			}
		}
	}
	g := h.Git
	g.Stdin = strings.NewReader(pairs.String())
	output, err := g.Read(ctx, "diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-commit-id")
	for _, path := range git.Split(output) {
		paths[path] = true
	}
	return paths, err
}

// between never takes a file that one side did not save for added or deleted. It also returns those that the first ignored.
func (h History) between(ctx context.Context, from, to thread.Checkpoint) (files []api.ChangedFile, ignored []string, err error) {
	if from == to {
		return nil, nil, nil
	}
	before, beforeErr := h.Checkpoints.Skipped(ctx, h.Thread, from)
	after, afterErr := h.Checkpoints.Skipped(ctx, h.Thread, to)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, nil, err
	}
	unsaved := func(path string) bool {
		_, inBefore := checkpoints.Covering(before, path)
		_, inAfter := checkpoints.Covering(after, path)
		return inBefore || inAfter
	}
	files, err = compare(ctx, h.Git, "diff-tree", "-r", string(from), string(to))
	if slices.ContainsFunc(files, func(file api.ChangedFile) bool {
		return file.OldPath != "" && (unsaved(file.OldPath) || unsaved(file.Path))
	}) {
		files, err = compare(ctx, h.Git, "diff-tree", "-r", "--no-renames", string(from), string(to))
	}
	for _, file := range files {
		if skip, ok := checkpoints.Covering(before, file.Path); ok && skip.Reason == scan.Ignored {
			ignored = append(ignored, file.Path)
		}
	}
	files = slices.DeleteFunc(files, func(file api.ChangedFile) bool { return unsaved(file.Path) })
	for _, path := range checkpoints.ChangedTooLarge(before, after) {
		files = append(files, api.ChangedFile{Path: path, Skipped: "It is too large for a checkpoint."})
	}
	return files, ignored, err
}
