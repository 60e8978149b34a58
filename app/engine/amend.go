package engine

import (
	"cmp"

	"reins/thread"
)

// amend is with for what a feature has learnt of work that is already on the record. It works on a closed engine too.
func (e *Engine) amend(id string, step func(*runner) error) error {
	r, _ := e.acquire(id, true)
	defer r.unlock()
	if err := r.load(); err != nil {
		return err
	}
	return cmp.Or(step(r), r.commit())
}

// AmendTurn changes a turn, saves it and publishes it. If change returns a text, that becomes a notice in the thread.
func (e *Engine) AmendTurn(id string, number int, change func(*thread.Turn) (notice string)) error {
	return e.amend(id, func(r *runner) error {
		turn := &r.turn
		if number != turn.Number {
			if err := r.save(); err != nil {
				return err
			}
			older, err := e.config.Store.Turn(id, number)
			if err != nil {
				return err
			}
			turn = &older
		}
		if text := change(turn); text != "" {
			r.notice(text)
		}
		r.putTurn(*turn)
		return nil
	})
}

// AmendCall changes the call of an item, saves it and publishes it.
func (e *Engine) AmendCall(id string, seq int64, change func(*thread.ToolCall)) error {
	return e.amend(id, func(r *runner) error {
		item, err := r.item(seq)
		if err == nil && item.Call != nil {
			change(item.Call)
			r.putItem(item)
		}
		return err
	})
}
