// Package races gives the same work to several agents, each in a worktree and a thread of its own, and compares what they made of it.
//
// A race is one saved value. Every change to it is followed by advance, which looks at its threads and starts whatever is due,
// so a restart needs only to advance the races that had not ended.
package races

import (
	"context"
	"errors"
	"iter"
	"log/slog"
	"reflect"
	"sync"

	"reins/app/api"
	"reins/app/checkpoints"
	"reins/app/engine"
	"reins/app/git"
	"reins/app/rewind"
	"reins/app/worktrees"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

// Config is all that races need from around them.
type Config struct {
	Store       *store.Store
	Engine      *engine.Engine
	Checkpoints *checkpoints.Store
	Worktrees   *worktrees.Worktrees
	Rewinder    *rewind.Rewinder
	Git         func(projectID, dir string) (git.Git, error)
	Backend     func(name string) (backends.Backend, error)
	// Env is the environment for a thread's programs, and Redact takes the secrets out of a text.
	Env     func(thread.Thread) []string
	Redact  func(string) string
	Changes func(context.Context, api.ChangesParams) (api.Changes, error)
	// SetUp runs a set-up script in a workspace.
	SetUp func(ctx context.Context, t thread.Thread, script string) error
	// Release removes a worktree that no live thread uses, if nothing would be lost.
	Release      func(root string) (api.Leftover, error)
	DeleteThread func(id string) error
	Changed      func(raceID string)
	Alert        func(api.Alert)
}

// Races is safe for concurrent use. Until Open, it only ignores what it is told.
type Races struct {
	Config
	ctx  context.Context
	work sync.WaitGroup

	// mu covers jobs, and every change to a race. It is never taken under a thread's lock.
	mu sync.Mutex
	// jobs holds the work under way on each run, by race and thread, and a race's judge, with no thread.
	jobs map[jobKey]*job

	// gate covers open, and keeps work from being added while Close waits.
	gate sync.Mutex
	open bool
}

// Open goes on with the races that an earlier server left running. All work stops when ctx ends.
func (r *Races) Open(ctx context.Context, config Config) {
	r.Config, r.ctx, r.jobs = config, ctx, map[jobKey]*job{}
	r.gate.Lock()
	r.open = true
	r.gate.Unlock()
	// Any other change would take a turn that the restart cut short for one that the user stopped.
	r.mu.Lock()
	defer r.mu.Unlock()
	ids, err := r.Store.RunningRaces()
	for _, id := range ids {
		err = errors.Join(err, r.changeLocked(id, r.recover))
	}
	if err != nil {
		slog.Warn("go on with the races", "error", err)
	}
}

// Close returns when the work has stopped. The context of Open must have ended.
func (r *Races) Close() {
	r.gate.Lock()
	r.open = false
	r.gate.Unlock()
	r.work.Wait()
}

// Busy reports whether a race has yet to end.
func (r *Races) Busy() bool {
	ids, _ := r.Store.RunningRaces() // What cannot be read cannot go on.
	return len(ids) > 0
}

// Follow is told of every change to a thread, under its lock.
func (r *Races) Follow(threadID string, change thread.Change) {
	if !change.Deleted && (change.Thread == nil || change.Thread.Worktree.Root == "") {
		return
	}
	r.spawn(func() error {
		id, err := r.Store.RaceOf(threadID)
		if id == "" {
			return err
		}
		defer r.Changed(id)
		return r.change(id, func(*api.Race) error { return nil })
	})
}

// Racing reports whether a thread's latest work is that of its run in a race.
func (r *Races) Racing(t thread.Thread) bool {
	if t.Worktree.Root == "" || !r.isOpen() {
		return false
	}
	// A thread that goes on after its run is done is on its own.
	race, _ := r.raceOf(t.ID)
	run := runOf(&race, t.ID)
	if run == nil || !run.Stage.Over() {
		return run != nil
	}
	last, _ := r.Store.LastTurn(t.ID)
	return last.Number == run.Figures.Turn
}

func (r *Races) isOpen() bool {
	r.gate.Lock()
	defer r.gate.Unlock()
	return r.open
}

func (r *Races) raceOf(threadID string) (api.Race, error) {
	id, err := r.Store.RaceOf(threadID)
	if id == "" {
		return api.Race{}, err
	}
	return r.load(id)
}

func (r *Races) load(id string) (api.Race, error) { return store.Race[api.Race](r.Store, id) }

// change alters a race, advances it and saves it. Once the server is stopping, what becomes of the threads is no result.
func (r *Races) change(id string, alter func(*api.Race) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.changeLocked(id, alter)
}

func (r *Races) changeLocked(id string, alter func(*api.Race) error) error {
	before, _ := r.load(id) // The next line reports it.
	race, err := r.load(id)
	if err == nil {
		err = r.ctx.Err()
	}
	if err == nil {
		err = alter(&race)
	}
	if err != nil {
		return err
	}
	if r.advance(&race); reflect.DeepEqual(before, race) || r.ctx.Err() != nil {
		return r.ctx.Err()
	}
	if err := r.Store.SaveRace(id, race.EndedAt == 0, race); err != nil {
		return err
	}
	r.Changed(id)
	if before.EndedAt == 0 && race.EndedAt != 0 && !race.Stopped {
		r.Alert(api.Alert{Thread: api.RaceAlert + id, Title: race.Title, Body: summary(&race)})
	}
	return nil
}

// runs yields each run with the place of its heat.
func runs(race *api.Race) iter.Seq2[int, *api.Run] {
	return func(yield func(int, *api.Run) bool) {
		for heat := range race.Heats {
			for i := range race.Heats[heat].Runs {
				if !yield(heat, &race.Heats[heat].Runs[i]) {
					return
				}
			}
		}
	}
}

func runOf(race *api.Race, threadID string) *api.Run {
	for _, run := range runs(race) {
		if run.Thread == threadID {
			return run
		}
	}
	return nil
}
