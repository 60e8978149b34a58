package schedules

import (
	"context"
	"crypto/rand"
	"time"

	"reins/app/api"
)

const (
	// A timer stands still while the computer sleeps, so the clock is read this often while a run is to come.
	longestWait = time.Minute
	// onTime is the lateness that does not count, and madeUpWithin that after which no run is made up.
	onTime       = 5 * time.Minute
	madeUpWithin = 24 * time.Hour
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
