package schedules

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"

	"reins/app/api"
	"reins/app/projects"
	"reins/thread"
)

const (
	// A timer stands still while the computer sleeps, so the clock is read this often while a run is to come.
	longestWait = time.Minute
	// onTime is the lateness that does not count, and madeUpWithin that after which no run is made up.
	onTime       = 5 * time.Minute
	madeUpWithin = 24 * time.Hour

	threadInUse = "It waits until its thread is free."
)

func (e *entry) grace() time.Duration {
	if e.SkipLate {
		return onTime
	}
	return madeUpWithin
}

// Run keeps the schedules until ctx ends.
func (s *Schedules) Run(ctx context.Context) {
	s.settleLeftovers()
	for ctx.Err() == nil {
		for _, e := range s.all() {
			report(s.returnThread(e))
		}
		for _, e := range s.all() {
			report(s.attend(ctx, e))
		}
		var alarm <-chan time.Time
		if s.Busy() {
			alarm = time.After(s.wait())
		}
		select {
		case <-alarm:
		case <-s.wake:
		case <-ctx.Done():
		}
	}
}

func (s *Schedules) wait() time.Duration {
	wait := longestWait
	for _, e := range s.all() {
		if e.Next != 0 {
			wait = min(wait, time.UnixMilli(e.Next).Sub(s.Now()))
		}
	}
	return max(wait, time.Second) // A time that could not be taken, as on a full disk, stays due.
}

// attend takes a schedule's time if it is due, and begins its pending run.
func (s *Schedules) attend(ctx context.Context, e entry) error {
	if e.due(s.Now()) {
		if err := s.update(e.ID, s.take); err != nil {
			return err
		}
	}
	e, err := s.get(e.ID)
	if run := e.run(api.RunPending); run != nil && ctx.Err() == nil {
		return s.begin(ctx, e, *run)
	}
	return err
}

func (e *entry) due(now time.Time) bool { return e.Next != 0 && e.Next <= now.UnixMilli() }

// take moves a schedule past the times that have come. The latest becomes a run, unless it is too late for that.
func (s *Schedules) take(e *entry) error {
	now := s.Now()
	if !e.due(now) {
		return nil
	}
	first, cutoff := time.UnixMilli(e.Next), now.Add(-e.grace())
	c, err := parse(e.When)
	if err != nil {
		e.Next, e.Paused = 0, true
		e.record(api.ScheduleRun{ID: rand.Text(), Due: first.UnixMilli(), Outcome: api.RunFailed, Note: err.Error()})
		return nil
	}
	var latest time.Time
	next := first
	if next.Before(cutoff) {
		next = c.next(cutoff)
	}
	for ; !next.IsZero() && !next.After(now); next = c.next(next) {
		latest = next
	}
	if e.Next = 0; !next.IsZero() {
		e.Next = next.UnixMilli()
	}

	if !latest.Equal(first) {
		note := "Reins was not running, or the computer slept."
		if second := c.next(first); !second.IsZero() && !second.After(now) && !second.Equal(latest) {
			note += " Later times were missed too."
		}
		e.record(api.ScheduleRun{ID: rand.Text(), Due: first.UnixMilli(), Outcome: api.RunMissed, Note: note})
	}
	run := api.ScheduleRun{ID: rand.Text(), Due: latest.UnixMilli(), Outcome: api.RunPending}
	switch {
	case latest.IsZero():
		return nil
	case s.stillWorks(e):
		run.Outcome, run.Note = api.RunSkipped, "The run before had not finished."
	}
	e.record(run)
	return nil
}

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
