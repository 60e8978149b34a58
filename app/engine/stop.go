package engine

import (
	"context"
	"time"

	"reins/thread"
)

// stopWithin is how long a harness has to obey Stop before it is ended.
const stopWithin = 3 * time.Second

// Stop ends the running turn and pauses the queue. A harness that does not obey is ended.
func (e *Engine) Stop(id string) error {
	return e.with(id, func(r *runner) error {
		r.tell(r.config.Stopped)
		r.stop()
		return nil
	})
}

// StopAll is Stop for a thread's background subagents too. They end with the session, since a harness
// that is asked to stop one tells the model so, in a new turn.
func (e *Engine) StopAll(id string) error {
	return e.with(id, func(r *runner) error {
		if r.tell(r.config.Stopped); r.state.HasSubagents() {
			r.halt("The agent was stopped, with all of its background work.")
		} else {
			r.stop()
		}
		return nil
	})
}

func (r *runner) stop() {
	run := r.run
	switch {
	case run == nil || r.state.Stopping:
	case run.departing && (r.session == nil || !r.session.working):
		if r.session != nil && r.session.Session == nil {
			r.dropSession()
		}
		r.endTurn(thread.TurnInterrupted, nil)
	default:
		r.state.Stopping = true
		r.pauseQueue()
		r.inTurn(func(ctx context.Context, s *session) error { return s.Interrupt(ctx) }, func(error) {})
		label := r.session.label
		r.after(stopWithin, func() { r.force(run, label) })
	}
}

func (r *runner) force(run *run, label string) {
	if r.run == run {
		r.notice(label + " did not answer Stop, so Reins ended its process.")
		r.dropSession()
		r.endTurn(thread.TurnInterrupted, nil)
	}
}
