package engine

import (
	"maps"
	"slices"

	"reins/store"
	"reins/thread"
)

// A harness that is cut short may drop what it had only queued. Until the agent shows that it has read
// a message, that message and its briefing are in doubt, and if the harness dies they go again with the next.

// unconfirmed returns the turn's briefing, if nothing shows that the agent has read it.
func (run *run) unconfirmed() *handover {
	if run.sent == nil || run.worked {
		return nil
	}
	return run.sent.handover
}

// record is what the next server is to find if this one dies now, and its harnesses with it.
func (r *runner) record(unsettled bool) *store.Record {
	record := &store.Record{State: r.state, Sessions: r.sessions, Untold: r.untold, Unsettled: unsettled}
	if r.run != nil {
		record.Untold = slices.Concat(record.Untold, r.run.steered)
		if h := r.run.unconfirmed(); h != nil {
			h.undo(record)
		}
	}
	return record
}

// undo makes a record say that the session has not had the briefing.
func (h *handover) undo(record *store.Record) {
	record.Sessions = maps.Clone(record.Sessions)
	record.Sessions[h.session.name()] = h.sessions[h.session.name()]
	record.Untold = slices.Concat(h.untold, record.Untold)
	record.State.Stale = record.State.Stale || h.state.Stale || h.marker != 0
}

// reviewDelivery notes, as a turn ends, what its agent may not have had.
func (r *runner) reviewDelivery(status thread.TurnStatus, problem *thread.Problem) {
	gone := r.session == nil && status != thread.TurnCompleted
	cutShort := status == thread.TurnInterrupted || problem != nil && problem.Code == thread.ProblemCrashed
	if sent := r.run.sent; r.run.forgotten && sent != nil && sent.handover != nil {
		r.retell(sent.handover)
	} else if h := r.run.unconfirmed(); h != nil && (gone || cutShort && h.marker != 0) {
		r.doubt(h)
	}
	if gone || status == thread.TurnFailed {
		r.untold = append(r.untold, r.run.steered...)
	}
}

// doubt has a briefing go again with the next message.
func (r *runner) doubt(h *handover) {
	record := store.Record{State: r.state, Sessions: r.sessions, Untold: r.untold}
	h.undo(&record)
	h.session.fresh, r.state, r.sessions, r.untold = h.fresh, record.State, record.Sessions, record.Untold
	r.recordChanged()
}

// retell treats a whole turn as one that its session has missed.
func (r *runner) retell(h *handover) {
	r.doubt(h)
	r.state.Stale = true
	r.keep(h.session.name(), func(kept *store.Session) {
		if kept.Knows == 0 {
			kept.Knows, kept.Untold = h.through, slices.Clone(h.untold)
		}
	})
}
