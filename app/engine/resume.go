package engine

import (
	"time"

	"reins/thread"
)

// ResumeAt has the failed last turn retried at a time, by the same agent, unless another turn begins first. 0 cancels that.
func (e *Engine) ResumeAt(id string, at int64) error {
	return e.with(id, func(r *runner) error {
		if err := r.checkFailed(); at != 0 && err != nil {
			return err
		}
		r.resumeAt(at)
		r.userActed()
		return nil
	})
}

func (r *runner) resumeAt(at int64) {
	r.disarm()
	r.state.ResumeAt = at
	r.stateChanged()
	if at == 0 {
		return
	}
	// A timer stands still while the computer sleeps, so the clock is read every minute.
	var alarm *time.Timer
	alarm = r.after(min(max(time.Until(time.UnixMilli(at)), time.Second), time.Minute), func() {
		switch {
		case r.alarm != alarm:
		case now() < at || r.still != nil:
			r.resumeAt(at)
		default:
			r.resume()
		}
	})
	r.alarm = alarm
}

func (r *runner) disarm() {
	if r.alarm != nil {
		r.alarm.Stop()
		r.alarm = nil
	}
}

func (r *runner) resume() {
	r.resumeAt(0)
	if err := r.retry(Again{Settings: r.settingsOn(r.turn.Settings)}); err != nil {
		r.addItem(thread.Item{Kind: thread.ItemError, Problem: thread.AsProblem(err)})
		r.thread.Unread = true
	}
}
