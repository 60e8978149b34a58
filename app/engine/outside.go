package engine

import (
	"cmp"
	"slices"

	"reins/store"
	"reins/thread"
)

// Release closes a thread's live session, so that its harness can be run outside Reins, and returns once the process is gone.
// It returns the agent that last had the thread and that agent's handle, which is empty if there is nothing to resume.
func (e *Engine) Release(id string) (backend, handle string, err error) {
	var closing chan struct{}
	err = e.with(id, func(r *runner) error {
		if err := r.release(); err != nil {
			return err
		}
		backend = cmp.Or(r.state.Agent, r.thread.Settings.Backend)
		handle, closing = r.sessions[backend].Handle, r.closing
		return nil
	})
	if closing != nil {
		<-closing
	}
	return backend, handle, err
}

func (r *runner) release() error {
	if r.run != nil || r.session != nil && r.session.occupied() {
		return thread.Problemf(thread.ProblemConflict, "The agent is still working in this thread.").WithRemedy("Stop it and its background tasks, or wait for them.")
	}
	r.dropSession()
	return nil
}

// Absorb appends finished turns that an agent took outside Reins, in the session with that handle, which so knows them.
// Turn numbers, Seqs and Parents count from 1 within the call; an item of turn 0 joins the thread's last turn.
// The live session is closed, since it has missed them. It fails with ProblemConflict while the agent works.
func (e *Engine) Absorb(id, backend, handle string, turns []thread.Turn, items []thread.Item) error {
	return e.with(id, func(r *runner) error {
		if err := r.release(); err != nil {
			return err
		}
		r.leaveBehind(backend, r.lastSeq, slices.Clone(r.untold))
		r.resumeAt(0)
		r.state.Agent = cmp.Or(r.state.Agent, backend)
		r.state.Stale = r.state.Stale || r.state.Agent != backend
		r.keep(backend, func(kept *store.Session) { kept.Handle = handle })

		lastTurn, lastSeq := r.turn.Number, r.lastSeq
		for _, turn := range turns {
			turn.Number += lastTurn
			r.turn, r.thread.UpdatedAt = turn, max(r.thread.UpdatedAt, turn.EndedAt)
			r.noteAgent(turn.Settings)
			r.publishTurn()
		}
		for _, item := range items {
			item.Seq, item.Turn = item.Seq+lastSeq, item.Turn+lastTurn
			if item.Parent != 0 {
				item.Parent += lastSeq
			}
			r.lastSeq = max(r.lastSeq, item.Seq)
			r.putItem(item)
		}
		return nil
	})
}
