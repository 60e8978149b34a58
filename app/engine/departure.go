package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"reins/backends"
	"reins/thread"
)

// Action is what a turn does.
type Action int

const (
	// ActionSend gives the input to the agent.
	ActionSend Action = iota
	// ActionCompact has the agent summarize its context.
	ActionCompact
	// ActionClear empties the agent's context.
	ActionClear
)

// Departure is a message on its way to a harness. Before-turn hooks may change Action, Input, Options and Window.
type Departure struct {
	Thread  thread.Thread
	Turn    int
	Message thread.Message
	Backend backends.Backend

	Action Action
	Input  backends.Input
	// Options.Env starts as the message's own environment, or nil.
	Options backends.Options
	// Window is the model's context window in tokens, or 0. It starts as the one last reported.
	Window int64
}

const retryNote = "An error cut short your work on the request below, which is repeated here. Carry on from where you were; do not redo what is done."

// inputOf passes images as images and names the other attachments.
func (r *runner) inputOf(message thread.Message) backends.Input {
	input := backends.Input{Text: message.Text, Background: r.unstored[message.ID].secrets, Settings: message.Settings}
	for _, attachment := range message.Attachments {
		if attachment.Image {
			input.Images = append(input.Images, attachment)
		} else {
			input.Text += fmt.Sprintf("\n\nAttached file: %s", attachment.Path)
		}
	}
	return input
}

// depart takes the running turn's message to the harness. begun says that the agent has worked on it before.
func (r *runner) depart(message thread.Message, begun bool) {
	departure := &Departure{Thread: r.thread, Turn: r.turn.Number, Message: message, Input: r.inputOf(message), Window: r.state.Context.Window}
	departure.Options = backends.Options{Place: backends.Place{Dir: r.thread.Workspace, Env: r.unstored[message.ID].env}, Settings: message.Settings}
	if begun {
		departure.Input.Background = retryNote
	}
	delete(r.unstored, message.ID)

	ctx, cancel := context.WithCancel(context.Background())
	run, finished := r.run, make(chan struct{})
	run.cancel, run.departing, run.lastCommand = cancel, true, finished
	r.background.Go(func() {
		defer close(finished)
		if err := r.deliver(ctx, run, departure); err != nil {
			r.do(func() { r.failDeparture(run, err) })
		}
	})
}

func (r *runner) failDeparture(run *run, err error) {
	if r.run != run {
		return
	}
	problem := thread.AsProblem(err)
	broken := []thread.ProblemCode{thread.ProblemCrashed, thread.ProblemHung, thread.ProblemInternal}
	if r.session != nil && (r.session.Session == nil || !run.departing && slices.Contains(broken, problem.Code)) {
		r.dropSession()
	}
	r.endTurn(thread.TurnFailed, problem)
}

func (r *runner) deliver(ctx context.Context, run *run, departure *Departure) (err error) {
	if departure.Backend, err = r.config.Backend(departure.Input.Settings.Backend); err != nil {
		return err
	}
	for _, hook := range r.config.BeforeTurn {
		if err := hook(ctx, departure); err != nil {
			return err
		}
	}
	if departure.Action == ActionClear {
		return r.during(run, r.clearContext)
	}
	s, err := r.ensureSession(run, departure)
	if err != nil {
		return err
	}
	var briefed Briefing
	if err := r.during(run, func() (err error) { briefed, err = r.handOver(s, departure); return err }); err != nil {
		return err
	}
	send := s.Send
	if departure.Action == ActionCompact {
		send = s.Compact
	}
	if err := s.within(r.config.StartWithin, func(ctx context.Context) error { return send(ctx, departure.Input) }); err != nil {
		r.do(func() { r.takeBack(s, briefed) })
		return err
	}
	r.config.AfterSend(*departure)
	return nil
}

// during runs a step under the lock, if that turn still runs.
func (r *runner) during(run *run, step func() error) error {
	err := errTurnOver
	r.do(func() {
		if r.run == run {
			err = step()
		}
	})
	return err
}

// handOver gives the input its last touches: the mode as it is now, and what the session has missed.
func (r *runner) handOver(s *session, departure *Departure) (briefed Briefing, err error) {
	if s.ended != nil {
		r.dropSession()
		return briefed, s.ended
	}
	input := &departure.Input
	input.Settings.Mode = r.thread.Settings.Mode
	if departure.Action == ActionCompact && s.fresh {
		return briefed, thread.Problemf(thread.ProblemConflict, "There is nothing to compact: the agent's context is empty.").WithRemedy("Send a message first.")
	}
	if departure.Action == ActionSend {
		briefed = Briefing{ThreadID: r.id, Turn: r.turn.Number, Fresh: s.fresh, Untold: r.untold}
		briefed.Window, briefed.Env, briefed.Checklist = departure.Window, departure.Options.Env, r.state.Checklist
		text, rebuilt, err := r.config.Brief(briefed)
		if err != nil {
			return briefed, err
		}
		if rebuilt {
			r.notice(s.label + "'s own session could not be resumed, so its context was rebuilt from this thread.")
		}
		input.Background = strings.TrimSpace(text + "\n\n" + input.Background)
		s.fresh, r.untold = false, nil
		r.recordChanged()
	}
	r.run.departing = false
	return briefed, nil
}

// takeBack keeps a briefing that the harness did not take for the next message.
func (r *runner) takeBack(s *session, briefed Briefing) {
	s.fresh, r.untold = s.fresh || briefed.Fresh, slices.Concat(briefed.Untold, r.untold)
	r.recordChanged()
}

func (r *runner) clearContext() error {
	if r.session != nil && len(r.session.tasks) > 0 {
		return thread.Problemf(thread.ProblemConflict, "The context cannot be cleared while the agent has background tasks.").WithRemedy("Stop them, or wait for them, then retry.")
	}
	r.forgetSession()
	r.untold, r.state.Checklist = nil, nil
	r.addItem(thread.Item{Kind: thread.ItemCleared})
	r.endTurn(thread.TurnCompleted, nil)
	return nil
}
