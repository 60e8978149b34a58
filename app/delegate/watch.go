package delegate

import (
	"errors"
	"log/slog"

	"reins/app/engine"
	"reins/thread"
)

func (d *Delegates) watch(j *job) {
	defer d.end(j)
	for {
		over, err := d.tend(j)
		if over {
			return
		} else if err != nil && thread.IsProblem(err, thread.ProblemInternal) {
			slog.Warn("tend a delegate", "thread", j.child, "error", err)
		}
		select {
		case <-j.pokes:
		case <-d.Context.Done():
			return
		}
	}
}

// tend keeps a child in step with its caller, and reports whether its job is over.
func (d *Delegates) tend(j *job) (over bool, err error) {
	now, err := d.snapshot(j.child)
	if err != nil {
		return !thread.IsProblem(err, thread.ProblemInternal), err
	}
	child, state := now.Thread, now.State
	d.mu.Lock()
	ceiling, stop := j.ceiling, j.stopped || j.turnOver && j.awaited && j.waiters == 0
	d.mu.Unlock()
	if child.WorkingSince == 0 && len(state.Requests) == 0 && !state.HasSubagents() {
		return true, d.Engine.Update(j.child, engine.Update{Unread: new(false)}) // The caller reads it.
	}
	if stop || child.Settings.Mode.Exceeds(ceiling) && d.lowerTo(child, ceiling) != nil {
		return false, d.stop(j, state)
	}
	for _, request := range state.Requests {
		if request.Kind == thread.RequestPlan && ceiling == thread.ModePlan {
			err = errors.Join(err, d.decline(j, request, "You are read-only, so no plan can be carried out. Give your answer as a message."))
		}
	}
	return false, err
}

func (d *Delegates) lowerTo(child thread.Thread, ceiling thread.Mode) error {
	backend, err := d.Agents.Backend(child.Settings.Backend)
	if err != nil {
		return err
	}
	if child.Settings.Mode, err = within(backend.Traits(), ceiling); err != nil {
		return err
	}
	return d.Engine.Update(child.ID, engine.Update{Settings: &child.Settings})
}

func (d *Delegates) stop(j *job, state thread.State) (err error) {
	for _, task := range state.Tasks {
		if !task.Own && !state.HasSubagents() { // StopAll ends the rest.
			err = errors.Join(err, d.Engine.StopTask(j.child, task.ID))
		}
	}
	for _, request := range state.Requests {
		if request.Detached {
			err = errors.Join(err, d.decline(j, request, ""))
		}
	}
	return errors.Join(err, d.Engine.StopAll(j.child))
}

// decline gives no reason for a detached request, since that would begin a turn.
func (d *Delegates) decline(j *job, request thread.Request, reason string) error {
	if request.Detached {
		reason = ""
	}
	return d.Engine.Answer(j.child, request.ID, thread.Answer{Reason: reason}, thread.ByMode)
}
