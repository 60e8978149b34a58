package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"reins/store"
	"reins/thread"
)

// Work carries out a call that the user made. It reports output as it comes and ends when ctx does.
type Work func(ctx context.Context, t thread.Thread, output func(string)) (exitCode int, err error)

func ownTaskID(seq int64) string { return "own-" + strconv.FormatInt(seq, 10) }

func (r *runner) isOwnTask(open *openItem) bool { return r.ownTasks[ownTaskID(open.Seq)] != nil }

// RunTask records the user's own call and does its work in the background, beside any turn.
// The agent hears of it with the next message. A receipt that is known changes nothing.
func (e *Engine) RunTask(id string, receipt store.Receipt, call thread.ToolCall, work Work) error {
	return e.with(id, func(r *runner) error {
		if known, err := e.config.Store.HasReceipt(receipt.ID); known || err != nil {
			return err
		}
		if err := r.saveReceipt(receipt); err != nil {
			return err
		}
		r.startTask(context.Background(), call, work)
		return nil
	})
}

// startTask returns the Seq of the call's item, and a channel that is closed when that has its outcome.
func (r *runner) startTask(ctx context.Context, call thread.ToolCall, work Work) (seq int64, done <-chan struct{}) {
	call.Outcome, call.DecidedBy, call.Background, call.Own = thread.OutcomeRunning, thread.ByUser, true, true
	seq = r.addItem(thread.Item{Kind: thread.ItemTool, Call: &call})
	ctx, stop := context.WithCancel(ctx)
	r.ownTasks[ownTaskID(seq)] = stop
	r.listTasks()
	r.thread.Archived, r.thread.UpdatedAt = false, now()
	allowed := Allowed{Thread: r.thread, Seq: seq, Call: call}
	finished := make(chan struct{})
	r.background.Go(func() {
		defer close(finished)
		defer stop()
		r.beforeRun(ctx, allowed)
		exitCode, err := 0, ctx.Err()
		if err == nil {
			exitCode, err = work(ctx, allowed.Thread, func(text string) { r.do(func() { r.appendText(seq, text) }) })
		}
		r.do(func() { r.finishTask(seq, exitCode, cmp.Or(ctx.Err(), err), ctx.Err() != nil) })
	})
	return seq, finished
}

func (r *runner) finishTask(seq int64, exitCode int, err error, stopped bool) {
	delete(r.ownTasks, ownTaskID(seq))
	if r.open[seq] == nil {
		return
	}
	item, _ := r.item(seq) // An open item is in memory.
	call := item.Call
	switch {
	case stopped:
		call.Outcome = thread.OutcomeInterrupted
	case err != nil:
		call.Outcome, call.Output = thread.OutcomeFailed, call.Output+err.Error()
	case exitCode != 0:
		call.Outcome, call.ExitCode = thread.OutcomeFailed, &exitCode
	default:
		call.Outcome, call.ExitCode = thread.OutcomeOK, &exitCode
	}
	call.Background = false
	r.putItem(item)
	r.owe(seq)
	r.listTasks()
}

// listTasks puts the session's tasks and the user's own in the state.
func (r *runner) listTasks() {
	var tasks []thread.Task
	if r.session != nil {
		tasks = slices.Clone(r.session.tasks)
	}
	for _, seq := range slices.Sorted(maps.Keys(r.open)) {
		if open := r.open[seq]; r.isOwnTask(open) {
			tasks = append(tasks, thread.Task{ID: ownTaskID(seq), Kind: open.Call.Kind, Title: open.Call.Title, Own: true})
		}
	}
	r.state.Tasks = tasks
	r.stateChanged()
	r.recordChanged()
}

// StopTask ends a background task.
func (e *Engine) StopTask(id, taskID string) error {
	var s *session
	err := e.with(id, func(r *runner) error {
		if stop := r.ownTasks[taskID]; stop != nil {
			stop()
			return nil
		}
		if !slices.ContainsFunc(r.state.Tasks, func(task thread.Task) bool { return task.ID == taskID }) {
			return thread.Problemf(thread.ProblemConflict, "That task has already ended.")
		}
		s = r.session
		return nil
	})
	if s == nil {
		return err
	}
	return s.within(e.config.StartWithin, func(ctx context.Context) error { return s.StopTask(ctx, taskID) })
}

// Perform is RunTask for a before-turn hook: it returns how the work ended, and stops it when ctx ends.
func (e *Engine) Perform(ctx context.Context, id string, call thread.ToolCall, work Work) (thread.ToolCall, error) {
	var seq int64
	var done <-chan struct{}
	err := e.with(id, func(r *runner) error {
		if ctx.Err() == nil {
			seq, done = r.startTask(ctx, call, work)
		}
		return ctx.Err()
	})
	if err != nil {
		return call, err
	}
	<-done
	item, err := e.Item(id, seq)
	if err != nil {
		return call, err
	}
	return *item.Call, nil
}
