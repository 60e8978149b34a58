package checkpoints

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/app/engine"
	"reins/thread"
)

// lastWrites is how long after its last sign of life a turn that was cut short may still have written.
const lastWrites = 10 * time.Second

// BeforeTurn starts the checkpoint before a turn, and does not wait for it.
func (s *Store) BeforeTurn(_ context.Context, departure *engine.Departure) error {
	if departure.Action == engine.ActionSend {
		s.OwnTurn(departure.Thread.ID, thread.Turn{Number: departure.Turn})
	}
	return nil
}

// OwnTurn starts the checkpoint before a turn that a harness began.
func (s *Store) OwnTurn(threadID string, turn thread.Turn) {
	s.enqueue(threadID, func() {
		s.catchUp(threadID, turn.Number-1)
		s.about(threadID, turn.Number, s.begin)
	})
}

// BeforeSend waits for that checkpoint if something may write without asking: the harness, a project's hooks, or a slash command's expansion.
func (s *Store) BeforeSend(ctx context.Context, departure engine.Departure) {
	if departure.Backend.Traits().Unasked || departure.Options.TrustedHash != "" || strings.HasPrefix(departure.Input.Text, "/") {
		_ = await(ctx, s.enqueue(departure.Thread.ID, func() {})) // A turn that was stopped sends nothing.
	}
}

// AfterTurn starts the checkpoint after a turn.
func (s *Store) AfterTurn(threadID string, ended thread.Turn, _ *thread.Problem) {
	s.enqueue(threadID, func() {
		s.about(threadID, ended.Number, func(t thread.Thread, turn thread.Turn) error {
			// A retry that never left has nothing to add.
			if turn.Checkpoints.Before == "" || turn.Checkpoints.After != "" {
				return nil
			}
			return s.finish(t, turn, lastWrite(ended))
		})
	})
}

// Settle returns when the thread's checkpoints so far are taken and saved on their turns.
func (s *Store) Settle(ctx context.Context, threadID string) error {
	return await(ctx, s.enqueue(threadID, func() {
		if last, err := s.db.LastTurn(threadID); err == nil {
			s.catchUp(threadID, last.Number)
		}
	}))
}

// catchUp takes the checkpoint after a turn, if a server died before it could.
func (s *Store) catchUp(threadID string, number int) {
	s.about(threadID, number, func(t thread.Thread, turn thread.Turn) error {
		if c := turn.Checkpoints; turn.EndedAt == 0 || c.Before == "" || c.After != "" || c.Problem != "" {
			return nil
		}
		return s.finish(t, turn, lastWrite(turn))
	})
}

// about runs a step on a turn as it is saved, unless that is gone. A failure is put on the turn, and said unless one just before it was.
func (s *Store) about(threadID string, number int, step func(thread.Thread, thread.Turn) error) {
	t, err := s.db.Thread(threadID)
	if err != nil || number == 0 {
		return
	}
	turn, err := s.db.Turn(threadID, number)
	if thread.IsProblem(err, thread.ProblemNotFound) { // It may be in the middle of being saved.
		if _, err = s.Engine.End(threadID); err == nil {
			turn, err = s.db.Turn(threadID, number)
		}
	}
	if err != nil {
		return
	}
	if err = step(t, turn); err == nil || s.ctx.Err() != nil {
		return
	}
	problem := thread.AsProblem(err)
	said := strings.TrimSpace(problem.Message + " " + problem.Remedy)
	previous, _ := s.db.Turn(threadID, number-1) // The first turn has none.
	err = s.Engine.AmendTurn(threadID, number, func(turn *thread.Turn) string {
		known := turn.Checkpoints.Problem != "" || previous.Checkpoints.Problem != ""
		if turn.Checkpoints.Problem = said; known {
			return ""
		}
		return "No checkpoint was saved, so changes to files may not be listed or undone. " + said
	})
	if err != nil && !thread.IsProblem(err, thread.ProblemNotFound) {
		slog.Warn("note a failed checkpoint", "thread", threadID, "problem", said, "error", err)
	}
}

func (s *Store) amend(t thread.Thread, number int, change func(*thread.Turn)) error {
	return s.Engine.AmendTurn(t.ID, number, func(turn *thread.Turn) string { change(turn); return "" })
}

// begin takes the checkpoint before a turn. A turn that is retried keeps its own, and takes in what others changed since it failed.
func (s *Store) begin(t thread.Thread, turn thread.Turn) error {
	old := turn.Checkpoints
	if old.Before != "" && old.After == "" {
		return nil
	}
	before, err := s.take(s.ctx, t, nil, forever)
	if err == nil && old.After != old.Before {
		var failed leaves
		if failed, err = s.leaves(s.ctx, t, old.After); err == nil {
			before, err = s.blend(t, old.Before, before, func(path string, inBase leaf) bool { return inBase == failed[path] })
		}
	}
	if err != nil && old.Before == "" {
		return err
	}
	if err != nil {
		before = old.Before
	}
	return s.amend(t, turn.Number, func(turn *thread.Turn) {
		turn.Checkpoints, turn.FilesTotal = thread.TurnCheckpoints{Before: before, Workspace: t.Workspace}, thread.FilesTotal{}
	})
}

// lastWrite is the latest time at which a change can be that of a turn which has ended.
func lastWrite(turn thread.Turn) time.Time {
	if turn.Status == thread.TurnInterrupted {
		return time.UnixMilli(turn.EndedAt).Add(lastWrites)
	}
	return time.UnixMilli(turn.EndedAt + 1)
}

// finish takes the checkpoint after a turn, and lists what changed. A file written since the cutoff is someone else's work, and is left as the turn found it.
func (s *Store) finish(t thread.Thread, turn thread.Turn, cutoff time.Time) error {
	if _, err := s.follow(t, editedPaths(turn)); err != nil {
		return err
	}
	before := turn.Checkpoints.Before
	after, err := s.take(s.ctx, t, nil, forever)
	if err != nil {
		return err
	}
	// A time that is yet to come was set on purpose, as by unpacking an archive.
	late := func(file string) bool {
		info, err := os.Lstat(file)
		return err == nil && !info.IsDir() && info.ModTime().After(cutoff) && info.ModTime().Before(time.Now())
	}
	list, err := s.changedFiles(t, before, after)
	if slices.ContainsFunc(list.files, func(file thread.FileDiff) bool { return late(cmp.Or(file.MovedTo, file.Path)) }) {
		if after, err = s.blend(t, after, before, func(path string, _ leaf) bool { return late(filepath.Join(t.Workspace, path)) }); err != nil {
			return err
		}
		list, err = s.changedFiles(t, before, after)
	}
	// Without git to compare them, the checkpoints are still kept, and the list stays that of the edit calls.
	if err != nil {
		slog.Warn("list a turn's changed files", "thread", t.ID, "error", err)
	}
	return s.amend(t, turn.Number, func(turn *thread.Turn) {
		if turn.Checkpoints.After = after; err == nil {
			list.putOn(turn)
		}
	})
}
