// Package overlap warns when two live threads of a project change the same file.
package overlap

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"reins/backends/paths"
	"reins/store"
	"reins/thread"
)

// recent is how long a change in a shared folder counts after its turn.
const recent = time.Hour

// Edit is a change to some files.
type Edit struct {
	// Paths are absolute.
	Paths []string
	At    int64
	// Since is set for a whole turn's changes, which may include what other threads did in the same folder from then on.
	Since int64
}

// EditIn returns the edit that a change of a thread reports. It has no paths if there is none.
func EditIn(change thread.Change) (edit Edit) {
	var diffs []thread.FileDiff
	if turn := change.Turn; turn != nil && turn.Status != thread.TurnRunning {
		diffs, edit = turn.Files, Edit{At: turn.EndedAt, Since: turn.StartedAt}
	} else if item := change.Item; item != nil && item.Call != nil && item.Call.Kind == thread.ToolEdit && item.Call.Outcome == thread.OutcomeOK {
		diffs, edit = item.Call.Diffs, Edit{Paths: slices.Clone(item.Call.Paths), At: max(item.At, item.Timing.DecidedAt)}
	}
	if len(diffs)+len(edit.Paths) == 0 || !isRecent(edit.At) {
		return Edit{}
	}
	for _, diff := range diffs {
		edit.Paths = append(edit.Paths, diff.Path, diff.MovedTo)
	}
	return edit
}

func isRecent(at int64) bool { return time.Since(time.UnixMilli(at)) < recent }

// Watch is safe for concurrent use.
type Watch struct {
	Store *store.Store
	// Warn shows a notice in a thread.
	Warn func(threadID, text string) error

	mu sync.Mutex
}

// Note records a thread's edit, and warns it and each other thread that has changed one of the files.
func (w *Watch) Note(threadID string, edit Edit) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	t, err := w.Store.Thread(threadID)
	if err != nil {
		return err
	}
	names := namesIn(t.Workspace, edit.Paths)
	touches, err := w.Store.Touches(t.Project, names)
	if err != nil || len(names) == 0 {
		return err
	}
	// A file that this thread has just changed has been warned of, and one that another changed beside it is that one's.
	known, theirs := map[string]bool{}, map[string]bool{}
	for _, touch := range touches {
		if touch.Thread.ID == t.ID {
			known[touch.Path] = isRecent(touch.At)
		} else if edit.Since != 0 && touch.At >= edit.Since && touch.Thread.Workspace == t.Workspace {
			theirs[touch.Path] = true
		}
	}
	shared := map[thread.Thread][]string{}
	for _, touch := range touches {
		if touch.Thread.ID != t.ID && !known[touch.Path] && !theirs[touch.Path] && live(touch, t) && !w.together(t, touch.Thread) {
			shared[touch.Thread] = append(shared[touch.Thread], touch.Path)
		}
	}
	err = w.Store.SaveTouches(t.ID, slices.DeleteFunc(names, func(name string) bool { return theirs[name] }), edit.At)
	for other, files := range shared {
		err = errors.Join(err, w.Warn(t.ID, warning(t, other, files)), w.Warn(other.ID, warning(other, t, files)))
	}
	return err
}

// together reports whether one of two threads works for the other, in its folder.
func (w *Watch) together(a, b thread.Thread) bool {
	return a.Workspace == b.Workspace && (w.Store.WorksFor(a.ID, b.ID) || w.Store.WorksFor(b.ID, a.ID))
}

func namesIn(workspace string, files []string) (names []string) {
	for _, file := range files {
		if name, inside := paths.Below(workspace, file); inside && name != "" {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// live reports whether another thread's change can still collide with t's. One in another worktree can until it is merged.
func live(touch store.Touch, t thread.Thread) bool {
	other := touch.Thread
	return isRecent(touch.At) || other.WorkingSince != 0 && touch.At >= other.WorkingSince || other.Worktree.Root != "" && other.Workspace != t.Workspace
}

func warning(to, other thread.Thread, files []string) string {
	text := fmt.Sprintf("The thread “%s” has also changed %s", other.Title, thread.Paths(files, 3))
	switch {
	case to.Workspace == other.Workspace:
		return text + ", in this same folder. One may undo the other's work."
	case other.Worktree.Root == "":
		return text + ", in the project's own folder. Merging may conflict."
	}
	return text + ", on `" + other.Worktree.Branch + "`. Merging may conflict."
}
