// Package engine owns the live threads: their sessions, turns, queues and requests.
//
// Each live thread has one runner, and every change to the thread happens under that
// runner's lock: it is saved, then published. Calls into a session are made off the
// lock, and what they find on return is checked against what is current.
package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"reins/thread"
)

// Engine runs threads. It is safe for concurrent use.
type Engine struct {
	config     Config
	background sync.WaitGroup
	// unsavedRows holds, by id, each thread.Thread that could not be saved.
	unsavedRows sync.Map

	// mu covers runners and closed. It may be taken under a runner's lock, never the other way round.
	mu      sync.Mutex
	runners map[string]*runner
	closed  bool
}

// New returns an engine that has called no hook yet, so that it can be handed to their owners first.
func New(config Config) *Engine { return &Engine{config: config, runners: map[string]*runner{}} }

// Recover closes whatever an earlier server left running, which calls hooks. It must come before any other use.
func (e *Engine) Recover() error {
	unsettled, err := e.config.Store.Unsettled()
	for _, id := range unsettled {
		if record, _ := e.config.Store.Record(id); record.Partial { // Loading the thread reports a record that cannot be read.
			err = errors.Join(err, e.config.Store.DeleteThread(id))
		} else {
			err = errors.Join(err, e.with(id, (*runner).settleLeftovers))
		}
	}
	return err
}

// Working reports whether any thread is in a turn.
func (e *Engine) Working() bool { return e.anyRunner(func(r *runner) bool { return r.run != nil }) }

// Busy reports whether any turn or background task runs, or a turn waits to be resumed.
func (e *Engine) Busy() bool {
	return e.anyRunner(func(r *runner) bool {
		return r.run != nil || r.occupiedAt != 0 || len(r.state.Tasks) > 0 || r.alarm != nil
	})
}

func (e *Engine) anyRunner(is func(*runner) bool) bool {
	return slices.ContainsFunc(e.live(), func(r *runner) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return is(r)
	})
}

// Close interrupts every turn and returns when every session is gone.
func (e *Engine) Close() {
	e.mu.Lock()
	e.closed = true
	e.mu.Unlock()
	for _, r := range e.live() {
		r.do(func() { r.halt(serverStopped) })
	}
	e.background.Wait()
}

func (e *Engine) live() []*runner {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Collect(maps.Values(e.runners))
}

// with runs a client's command under the thread's lock and commits what it changed.
// A failed save is the command's failure only if the user's act is in it: reading and Stop work on a full disk.
func (e *Engine) with(id string, command func(*runner) error) error {
	r, err := e.lock(id)
	if err != nil {
		return err
	}
	defer r.unlock()
	if err := r.load(); err != nil {
		return err
	}
	r.changes.acted = false
	err = command(r)
	if unsaved := r.commit(); r.changes.acted {
		return cmp.Or(err, unsaved)
	}
	return err
}

func (e *Engine) lock(id string) (*runner, error) { return e.acquire(id, false) }

func (e *Engine) acquire(id string, evenIfClosed bool) (*runner, error) {
	for {
		e.mu.Lock()
		if e.closed && !evenIfClosed {
			e.mu.Unlock()
			return nil, thread.Problemf(thread.ProblemConflict, "The Reins server is stopping.")
		}
		r := e.runners[id]
		if r == nil {
			r = newRunner(e, id)
			e.runners[id] = r
		}
		e.mu.Unlock()

		r.mu.Lock()
		if !r.retired {
			return r, nil
		}
		r.mu.Unlock()
	}
}

func now() int64 { return time.Now().UnixMilli() }
