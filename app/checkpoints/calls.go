package checkpoints

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"reins/app/checkpoints/scan"
	"reins/app/engine"
	"reins/app/policy"
	"reins/backends/paths"
	"reins/backends/proc"
	"reins/thread"
)

// longestTask is how long a background command can run and still count as its turn's work. Beside a longer one, such as a server, the user works too.
const longestTask = 10 * time.Minute

func (s *Store) effect(t thread.Thread, call thread.ToolCall) policy.Effect {
	return policy.EffectOf(call, t.Workspace, proc.Home(s.env()))
}

// BeforeRun holds back a call that could write until the checkpoints before it are taken.
func (s *Store) BeforeRun(ctx context.Context, allowed engine.Allowed) {
	t, call := allowed.Thread, allowed.Call
	effect := s.effect(t, call)
	if allowed.OwnTool || effect == policy.Reads {
		return
	}
	// A call that is given up does not run.
	_ = await(ctx, s.enqueue(t.ID, func() {
		switch {
		case ctx.Err() != nil:
		case call.Own && effect == policy.Destroys:
			if err := s.mark(t, allowed.Seq); err != nil {
				slog.Warn("take a checkpoint before the user's command", "thread", t.ID, "error", err)
			}
		case effect == policy.Destroys:
			s.inLastTurn(t.ID, func(t thread.Thread, _ thread.Turn) error { return s.mark(t, allowed.Seq) })
		case call.Kind == thread.ToolEdit:
			s.inLastTurn(t.ID, func(t thread.Thread, turn thread.Turn) error { return s.include(t, turn, call.Paths) })
		}
	}))
}

// LateCall extends the last turn to what its background commands and subagents have written since it ended.
func (s *Store) LateCall(threadID string, item thread.Item) {
	call := *item.Call
	if call.Outcome != thread.OutcomeOK && call.Outcome != thread.OutcomeFailed || call.DurationMs > longestTask.Milliseconds() {
		return
	}
	s.enqueue(threadID, func() {
		s.inLastTurn(threadID, func(t thread.Thread, turn thread.Turn) error {
			if turn.Checkpoints.After == "" || s.effect(t, call) == policy.Reads {
				return nil
			}
			return s.finish(t, turn, time.Now())
		})
	})
}

// inLastTurn runs a step on the newest turn that has begun to take checkpoints. A later one may be waiting behind this step.
func (s *Store) inLastTurn(threadID string, step func(thread.Thread, thread.Turn) error) {
	last, _ := s.db.LastTurn(threadID) // A thread that is gone has none.
	if last.Checkpoints == (thread.TurnCheckpoints{}) && last.Number > 1 {
		last.Number--
	}
	s.about(threadID, last.Number, func(t thread.Thread, turn thread.Turn) error {
		if turn.Checkpoints.Before == "" {
			return nil
		}
		return step(t, turn)
	})
}

// mark puts a checkpoint on a call. One that is asked about twice keeps the first.
func (s *Store) mark(t thread.Thread, seq int64) error {
	if item, err := s.db.Item(t.ID, seq); err == nil && item.Call != nil && item.Call.Checkpoint != "" {
		return nil
	}
	checkpoint, err := s.take(s.ctx, t, nil, forever)
	if err != nil || seq == 0 {
		return err
	}
	return s.Engine.AmendCall(t.ID, seq, func(call *thread.ToolCall) { call.Checkpoint = checkpoint })
}

// follow has the thread's checkpoints save these files from now on, even if ignored. It returns those in the workspace, relative to it.
func (s *Store) follow(t thread.Thread, files []string) (inside []string, err error) {
	for _, file := range files {
		// An edit goes through a link, but a deletion takes the link itself.
		file = paths.Join(t.Workspace, file)
		for _, resolved := range []string{paths.Real(file), paths.Entry(file)} {
			if rest, ok := paths.Below(paths.Real(t.Workspace), resolved); ok && rest != "" {
				inside = append(inside, filepath.ToSlash(rest))
			}
		}
	}
	inside = slices.Compact(inside)
	return inside, s.db.FollowFiles(t.ID, inside)
}

// include follows the files that an edit is about to change, and adds to the turn's first checkpoint those that it ignored.
func (s *Store) include(t thread.Thread, turn thread.Turn, files []string) error {
	files, err := s.follow(t, files)
	if err != nil {
		return err
	}
	skipped, err := s.Skipped(s.ctx, t, turn.Checkpoints.Before)
	var ignored []string
	for _, file := range files {
		if skip, ok := Covering(skipped, file); ok && skip.Reason == scan.Ignored {
			ignored = append(ignored, skip.Path)
		}
	}
	if err != nil || len(ignored) == 0 {
		return err
	}
	now, err := s.Take(s.ctx, t)
	if err != nil {
		return err
	}
	before, err := s.blend(t, turn.Checkpoints.Before, now, func(path string, _ leaf) bool {
		return slices.ContainsFunc(ignored, func(entry string) bool {
			return path == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(path, entry)
		})
	})
	if err != nil {
		return err
	}
	return s.amend(t, turn.Number, func(turn *thread.Turn) { turn.Checkpoints.Before = before })
}
