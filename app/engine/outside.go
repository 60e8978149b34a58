package engine

import (
	"cmp"
	"slices"

	"reins/store"
	"reins/thread"
)

// Lend closes a thread's live session, so that the user can run its harness in a terminal, and returns once the process is gone.
// command is given the agent that last had the thread, and that agent's handle.
func (e *Engine) Lend(id string, command func(backend, handle string) (string, error)) error {
	var closing chan struct{}
	err := e.with(id, func(r *runner) (err error) {
		away := thread.Away{Agent: cmp.Or(r.state.Agent, r.thread.Settings.Backend)}
		if err := r.release(); err != nil {
			return err
		}
		if away.Command, err = command(away.Agent, r.sessions[away.Agent].Handle); err != nil {
			return err
		}
		r.state.Away, closing = &away, r.closing
		r.resumeAt(0)
		r.userActed()
		return nil
	})
	if closing != nil {
		<-closing
	}
	return err
}

// Reclaim ends a thread's time in the terminal.
func (e *Engine) Reclaim(id string) error {
	return e.with(id, func(r *runner) error {
		r.state.Away = nil
		r.stateChanged()
		r.userActed()
		return nil
	})
}

func (r *runner) checkIdle() error {
	if r.run != nil || r.steering > 0 || r.session != nil && r.session.occupied() {
		return thread.Problemf(thread.ProblemConflict, "The agent is still working in this thread.").WithRemedy("Stop it and its background tasks, or wait for them.")
	}
	return nil
}

func (r *runner) release() error {
	err := r.checkIdle()
	if err == nil {
		r.dropSession()
	}
	return err
}

// End is a thread's last turn and item.
type End struct {
	Turn int
	Seq  int64
}

// End returns where a thread ends.
func (e *Engine) End(id string) (end End, err error) {
	err = e.with(id, func(r *runner) error {
		end, err = r.end()
		return err
	})
	return end, err
}

// end goes by the store, since lastSeq may be that of a withdrawn item.
func (r *runner) end() (End, error) {
	if err := r.save(); err != nil {
		return End{}, err
	}
	last, err := r.config.Store.LastSeq(r.id)
	return End{r.turn.Number, last}, err
}

// Outside is finished work that an agent did outside Reins, in the session that it has of the thread.
type Outside struct {
	Backend string
	// After is the end from which it was numbered, and LastSeq the Seq with which the thread ends afterwards.
	After   End
	LastSeq int64
	// Turns and Items may replace the thread's last turn, whose old items are Dropped.
	Turns     []thread.Turn
	Items     []thread.Item
	Dropped   []int64
	Checklist []thread.ChecklistStep
	Context   thread.ContextFill
	Intake    store.Intake
}

// Absorb saves such work in one transaction, and closes the live session, which has missed it.
// It fails with ProblemConflict while the agent works, or if the thread has gone on meanwhile.
func (e *Engine) Absorb(id string, work Outside) error {
	return e.with(id, func(r *runner) error {
		if err := cmp.Or(r.checkMoving(), r.release()); err != nil {
			return err
		}
		if end, err := r.end(); err != nil {
			return err
		} else if end != work.After {
			return thread.Problemf(thread.ProblemConflict, "The thread went on while its session was being read.").WithRemedy("Try again.")
		}
		r.leaveBehind(work.Backend, r.lastSeq, slices.Clone(r.untold))
		r.resumeAt(0)
		r.state.Agent = cmp.Or(r.state.Agent, work.Backend)
		r.state.Stale = r.state.Stale || r.state.Agent != work.Backend
		for _, turn := range work.Turns {
			if old := r.turn.Usage; turn.Number == r.turn.Number {
				r.state.Usage.Add(thread.Usage{Input: -old.Input, CacheRead: -old.CacheRead, CacheWrite: -old.CacheWrite, Output: -old.Output, CostUSD: -old.CostUSD})
			}
			r.turn, r.thread.UpdatedAt = turn, max(r.thread.UpdatedAt, turn.EndedAt)
			r.state.Usage.Add(turn.Usage)
			r.putTurn(r.turn)
		}
		pinned := map[int64]bool{}
		for _, seq := range work.Dropped {
			old, _ := r.item(seq) // One that is gone has no pin.
			pinned[seq] = old.Pinned
			r.dropItem(seq)
		}
		for _, item := range work.Items {
			item.Pinned = pinned[item.Seq]
			r.putItem(item)
		}
		if len(work.Checklist) > 0 {
			r.state.Checklist = work.Checklist
		}
		r.state.Context = thread.ContextFill{Used: cmp.Or(work.Context.Used, r.state.Context.Used), Window: cmp.Or(work.Context.Window, r.state.Context.Window)}
		r.lastSeq, r.changes.batch.Intake = work.LastSeq, &work.Intake
		r.stateChanged()
		r.userActed()
		return nil
	})
}
