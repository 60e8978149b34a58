package claude

import (
	"slices"
	"strings"

	"reins/thread"
)

// turn spans one or more of the harness's runs, each closed by a result:
// a background, a late steer and the news of a task's end get runs of their own.
type turn struct {
	// inputs are the messages not yet dealt with, oldest first.
	inputs []turnInput
	// running holds from the first sign of a run until its result.
	running bool
	// awake means that the harness has stirred since the last result, so that
	// an idle state is news and not the tail of the run before.
	awake    bool
	stopping bool
	// failure is the current run's error message.
	failure *event
	// ending is how the turn ends if no run follows.
	ending thread.TurnEnded
}

type turnInput struct {
	id      string
	started bool
}

func (s *session) beginTurn() {
	if s.turn == nil {
		s.turn = &turn{ending: thread.TurnEnded{Status: thread.TurnCompleted}}
		s.stream.lastText = ""
		s.emit(thread.TurnStarted{})
		s.publishTasks()
	}
}

// beginRun notes that the main agent is at work, in a turn of the harness's own if need be.
func (s *session) beginRun() {
	s.beginTurn()
	s.turn.running, s.turn.awake = true, true
	if problem := s.turn.ending.Problem; problem != nil {
		s.addItem("", thread.Item{Kind: thread.ItemError, Problem: problem})
	}
	s.turn.ending = thread.TurnEnded{Status: thread.TurnCompleted}
}

func (s *session) endTurn() {
	ending := s.turn.ending
	s.turn, s.stream.previews, s.compaction.key = nil, nil, ""
	kept := map[string]*call{}
	for key, c := range s.calls {
		if s.inBackground(c) {
			kept[key] = c
		}
	}
	s.calls = kept
	s.emit(ending)
}

// settle ends the turn unless a run is under way or still to come.
func (s *session) settle() {
	t := s.turn
	if t == nil || t.running || len(t.inputs) > 0 {
		return
	}
	if s.tasks.untold && !t.stopping && t.ending.Status == thread.TurnCompleted {
		s.expectRun()
		return
	}
	s.endTurn()
}

func (s *session) onLifecycle(e *event) {
	if s.turn == nil {
		return
	}
	t := s.turn
	i := slices.IndexFunc(t.inputs, func(input turnInput) bool { return input.id == e.CommandID })
	if i < 0 {
		return
	}
	switch e.State {
	case "queued":
		t.awake = true
	case "started":
		t.inputs[i].started = true
		s.beginRun()
	case "cancelled":
		t.inputs = slices.Delete(t.inputs, i, i+1)
		t.ending = thread.TurnEnded{Status: thread.TurnInterrupted}
		s.settle()
	}
}

func (s *session) onState(state string) {
	switch t := s.turn; {
	case t == nil:
	case state != "idle":
		t.awake = true
	case t.awake:
		if t.stopping {
			t.ending = thread.TurnEnded{Status: thread.TurnInterrupted}
		} else if t.failure != nil {
			t.ending = s.endingOf(&event{IsError: true})
		}
		s.endTurn()
	}
}

func (s *session) onResult(e *event) {
	s.reportUsage(e)
	t := s.turn
	if t == nil {
		return
	}
	waiting := len(t.inputs)
	t.inputs = slices.DeleteFunc(t.inputs, func(input turnInput) bool {
		return input.started || slices.Contains(e.MessageIDs, input.id)
	})
	// Unless the harness began the run, it answers us, whichever ids it names.
	if waiting > 0 && len(t.inputs) == waiting && e.Origin == nil {
		t.inputs = t.inputs[1:]
	}
	t.ending = s.endingOf(e)
	t.running, t.awake, t.failure = false, false, nil
	s.settle()
}

func (s *session) endingOf(result *event) thread.TurnEnded {
	t := s.turn
	failed := result.IsError || t.failure != nil && t.failure.CommandOutcome.Kind == "failed"
	switch {
	case strings.HasPrefix(result.TerminalReason, "aborted"), t.stopping && (failed || result.TerminalReason != "completed"):
		return thread.TurnEnded{Status: thread.TurnInterrupted}
	case failed:
		return thread.TurnEnded{Status: thread.TurnFailed, Problem: s.backend.turnProblem(result, t.failure)}
	default:
		return thread.TurnEnded{Status: thread.TurnCompleted}
	}
}
