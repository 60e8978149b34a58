package engine

import (
	"slices"

	"reins/thread"
)

// Omit strikes a turn from what every agent knows, or puts it back. It stays on screen.
func (e *Engine) Omit(id string, number int, omitted bool) error {
	return e.with(id, func(r *runner) error {
		if err := r.flush(); err != nil {
			return err
		}
		turn, err := e.config.Store.Turn(id, number)
		if err != nil || omitted == (turn.OmittedAt != 0) {
			return err
		}
		if err := r.quiet(); err != nil {
			return err
		}
		if turn.OmittedAt = 0; omitted {
			turn.OmittedAt = now()
		}
		if r.state.Checklist, err = r.checklistWithout(turn); err != nil {
			return err
		}
		if number == r.turn.Number {
			r.turn = turn
			r.resumeAt(0)
			r.expireRequests(isDetached)
		}
		r.putTurn(turn)
		r.sessions, r.state.Context, r.state.Stale = r.rewoundSessions(), thread.ContextFill{}, r.state.Agent != ""
		r.pauseQueue()
		r.userActed()
		return nil
	})
}

// checklistWithout returns the checklist once a turn has been omitted or put back. One that an omitted turn may have written is dropped.
func (r *runner) checklistWithout(turn thread.Turn) ([]thread.ChecklistStep, error) {
	db := r.config.Store
	if turn.OmittedAt != 0 {
		before, err := db.Ending(r.id, turn.Number-1)
		if err != nil {
			return r.state.Checklist, err
		}
		if own, err := db.Ending(r.id, turn.Number); err != nil || own.Turn != 0 && slices.Equal(before.Checklist, own.Checklist) {
			return r.state.Checklist, err
		}
		return nil, nil
	}
	last, err := db.Ending(r.id, r.turn.Number)
	if err != nil {
		return r.state.Checklist, err
	}
	veil, err := db.Veil(r.id)
	if delete(veil, turn.Number); err == nil && last.Turn != 0 && slices.Equal(veil.Through(last.Turn), last.Omitted) {
		return last.Checklist, nil
	}
	return r.state.Checklist, err
}
