package schedules

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"reins/app/api"
	"reins/app/projects"
	"reins/thread"
)

const threadInUse = "It waits until its thread is free."

// begin sends a pending run, and records how that went.
func (s *Schedules) begin(ctx context.Context, e entry, run api.ScheduleRun) error {
	settle := func(outcome api.RunOutcome, note string, pause bool) error {
		return s.amend(e.ID, run.ID, func(e *entry, run *api.ScheduleRun) {
			if run.Outcome == api.RunPending { // Its turn may have ended already.
				run.Outcome, run.Note = outcome, note
			}
			if pause && e.Next != 0 {
				e.Next, e.Paused = 0, true
				run.Note += " The schedule is paused."
			}
		})
	}
	late := s.Now().Sub(time.UnixMilli(run.Due))
	if late > e.grace() && run.Note == threadInUse {
		return settle(api.RunSkipped, "Its thread stayed in use for too long.", false)
	} else if late > e.grace() {
		return settle(api.RunMissed, "Reins stopped before it could begin.", false)
	}
	err := s.checkThread(e.Schedule)
	lost := thread.IsProblem(err, thread.ProblemInvalid)
	if err == nil {
		err = s.send(ctx, e, run)
	}
	switch {
	case err == nil && late > onTime:
		return settle(api.RunRunning, fmt.Sprintf("Began %s late.", span(late)), false)
	case err == nil && run.Note == threadInUse:
		return settle(api.RunRunning, "", false)
	case err == nil:
		return settle(api.RunRunning, run.Note, false)
	case ctx.Err() != nil: // It stays pending, for the next server.
		return nil
	case e.Thread != "" && thread.IsProblem(err, thread.ProblemConflict):
		if run.Note == threadInUse {
			return nil
		}
		return settle(api.RunPending, threadInUse, false)
	}
	s.Alert(api.Alert{Title: e.Name, Body: "The scheduled run could not begin. " + thread.AsProblem(err).Message})
	return settle(api.RunFailed, err.Error(), lost)
}

// Follow is told of every change of a thread, under its lock. One can come free with no turn ending, as after a goal's check.
func (s *Schedules) Follow(threadID string, change thread.Change) {
	if change.Thread == nil && change.State == nil && !change.Deleted {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.entries, func(e entry) bool { return e.Thread == threadID && e.run(api.RunPending) != nil }) {
		s.poke()
	}
}

func span(d time.Duration) string {
	if d < 2*time.Hour {
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	}
	return fmt.Sprintf("%.0f hours", d.Hours())
}

func (s *Schedules) send(ctx context.Context, e entry, run api.ScheduleRun) error {
	project, err := s.Store.Project(e.Project)
	if err != nil {
		return err
	}
	if !projects.Exists(project.Path) {
		return thread.Invalidf("The folder `%s` is gone.", project.Path).WithRemedy("Put it back, or choose the project's new folder in its settings.")
	}
	if err := s.Threads.Check(e.Settings); err != nil {
		return err
	}
	id := cmp.Or(e.Thread, fmt.Sprintf("%.8x", sha256.Sum256([]byte(run.ID))))
	var lent *loan
	if e.Thread == "" {
		params := api.CreateParams{Project: e.Project, Settings: e.Settings}
		if e.Worktree {
			params.Worktree = &api.NewWorktree{Name: e.Name}
		}
		err = s.Threads.Create(ctx, id, e.Name, params)
	} else {
		var t thread.Thread
		t, err = s.Store.Thread(id)
		lent = &loan{Thread: id, Own: t.Settings, Lent: e.Settings}
	}
	if err != nil {
		return err
	}
	// Making a worktree takes long enough for the user to pause or delete the schedule.
	if now, _ := s.get(e.ID); now.run(api.RunPending) == nil {
		return nil
	}
	if err := s.Threads.Send(id, thread.Message{ID: run.ID, Text: e.Prompt, Settings: e.Settings, Via: "Schedule: " + e.Name}); err != nil {
		return err
	}
	report(s.amend(e.ID, run.ID, func(e *entry, run *api.ScheduleRun) { run.Thread, e.Loan = id, lent }))
	return nil
}

// returnThread gives a thread its own settings back after a run, so that the user's next message does not get the schedule's mode.
func (s *Schedules) returnThread(e entry) error {
	if e.Loan == nil || e.run(api.RunRunning) != nil {
		return nil
	}
	if err := s.Threads.Replace(e.Loan.Thread, e.Loan.Lent, e.Loan.Own); thread.IsProblem(err, thread.ProblemConflict) {
		return nil // The server is stopping, and the next one does it.
	}
	return s.update(e.ID, func(e *entry) error { e.Loan = nil; return nil })
}
