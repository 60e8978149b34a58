package engine

import "reins/thread"

// Notice adds a feature's notice to a thread and returns its Seq. Agents are given one that is Told.
func (e *Engine) Notice(id string, notice thread.Item) (seq int64, err error) {
	err = e.with(id, func(r *runner) error {
		notice.Kind = thread.ItemNotice
		if seq = r.addItem(notice); notice.Told {
			r.owe(seq)
			r.recordChanged()
		}
		r.userActed()
		return nil
	})
	return seq, err
}

// AmendNotice changes such a notice, saves it and publishes it.
func (e *Engine) AmendNotice(id string, seq int64, change func(*thread.Item)) error {
	return e.amend(id, func(r *runner) error {
		notice, err := r.item(seq)
		if err == nil {
			change(&notice)
			r.putItem(notice)
		}
		return err
	})
}

// Tell adds a notice that the screen shows and that each agent gets with its next message.
func (e *Engine) Tell(id, text string) error {
	_, err := e.Notice(id, thread.Item{Text: text, Told: true})
	return err
}
