// Package schedules sends prompts at set times, and keeps a history of the runs.
//
// A due time is taken and its run recorded in one write. The run's id then names its message
// and its thread, which the engine takes only once, so no crash can repeat a run.
package schedules

import (
	"context"
	"slices"
	"sync"
	"time"

	"reins/app/api"
	"reins/store"
	"reins/thread"
)

// Threads is what schedules need of the engine.
type Threads interface {
	// Check refuses settings that no thread can take. It must not block.
	Check(thread.Settings) error
	// Create adds a thread with that id and title, unless there is one.
	Create(ctx context.Context, id, title string, params api.CreateParams) error
	// Send begins a turn, or fails with ProblemConflict while the thread is in use.
	Send(threadID string, message thread.Message) error
	// Replace changes a thread's settings, unless it has gone on or has others by now.
	Replace(threadID string, from, to thread.Settings) error
}

// Config is all that schedules need from around them.
type Config struct {
	Store   *store.Store
	Threads Threads
	// Changed and Alert must not block.
	Changed func()
	Alert   func(api.Alert)
	// Now reads the wall clock, which goes on while the computer sleeps.
	Now func() time.Time
}

// entry is a schedule as it is stored.
type entry struct {
	api.Schedule
	Paused bool `json:"paused,omitempty"`
	// Next is 0 if no time is to come.
	Next int64 `json:"next,omitempty"`
	// Runs are newest first.
	Runs []api.ScheduleRun `json:"runs,omitempty"`
	// Loan is set from when a run takes an existing thread until that has its own settings back.
	Loan *loan `json:"loan,omitempty"`
}

type loan struct {
	Thread string          `json:"thread"`
	Own    thread.Settings `json:"own"`
	Lent   thread.Settings `json:"lent"`
}

// Schedules is safe for concurrent use.
type Schedules struct {
	Config
	wake chan struct{}

	// mu covers entries, which are replaced and never changed in place. No thread's lock is taken under it.
	mu      sync.Mutex
	entries []entry
}

// Open loads the schedules. Nothing runs until Run.
func Open(config Config) (*Schedules, error) {
	entries, err := store.Schedules[entry](config.Store)
	return &Schedules{Config: config, wake: make(chan struct{}, 1), entries: entries}, err
}

// Busy reports whether a run is still to begin.
func (s *Schedules) Busy() bool {
	return slices.ContainsFunc(s.all(), func(e entry) bool { return e.Next != 0 || e.run(api.RunPending) != nil })
}

// DueWithin reports whether a run is about to be sent.
func (s *Schedules) DueWithin(span time.Duration) bool {
	soon := s.Now().Add(span).UnixMilli()
	return slices.ContainsFunc(s.all(), func(e entry) bool { return e.Next != 0 && e.Next <= soon || e.run(api.RunPending) != nil })
}

func (s *Schedules) all() []entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.entries)
}

func named(id string) func(entry) bool { return func(e entry) bool { return e.ID == id } }

func notFound() error {
	return thread.Problemf(thread.ProblemNotFound, "That schedule has been deleted.")
}

func (s *Schedules) get(id string) (entry, error) {
	entries := s.all()
	if i := slices.IndexFunc(entries, named(id)); i >= 0 {
		return entries[i], nil
	}
	return entry{}, notFound()
}

// update changes a schedule, on disk first.
func (s *Schedules) update(id string, change func(*entry) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.entries, named(id))
	if i < 0 {
		return notFound()
	}
	e := s.entries[i]
	e.Runs = slices.Clone(e.Runs)
	if err := change(&e); err != nil {
		return err
	}
	if err := s.Store.SaveSchedule(e.ID, e.Project, e); err != nil {
		return err
	}
	s.entries[i] = e
	s.Changed()
	return nil
}

// poke has Run look at the schedules again.
func (s *Schedules) poke() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// List returns all schedules, oldest first.
func (s *Schedules) List() []api.ScheduleSummary {
	list := []api.ScheduleSummary{}
	for _, e := range s.all() {
		summary := api.ScheduleSummary{Schedule: e.Schedule, Paused: e.Paused, Next: e.Next, Last: e.open()}
		if summary.Last == nil && len(e.Runs) > 0 {
			summary.Last = &e.Runs[0]
		}
		if t, err := s.Store.Thread(e.Thread); err == nil {
			summary.ThreadTitle = &t.Title
		}
		list = append(list, summary)
	}
	return list
}

// Runs returns a schedule's latest runs, newest first.
func (s *Schedules) Runs(id string) ([]api.ScheduleRun, error) {
	e, err := s.get(id)
	runs := append([]api.ScheduleRun{}, e.Runs...)
	for i, run := range runs {
		if _, err := s.Store.Thread(run.Thread); run.Thread != "" && thread.IsProblem(err, thread.ProblemNotFound) {
			runs[i].Thread, runs[i].ThreadDeleted = "", true
		}
	}
	return runs, err
}
