// Package engine owns the live threads: their sessions, turns, queues and requests.
//
// Each live thread has one runner, and every change to the thread happens under that
// runner's lock: it is saved, then published. Calls into a session are made off the
// lock, and what they find on return is checked against what is current.
package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"reins/app/policy"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

// Config is all that the engine needs from around it.
type Config struct {
	Store *store.Store
	// Backend returns the same value for a name for as long as its set-up is unchanged.
	Backend func(name string) (backends.Backend, error)
	// Publish hands a change to a thread's subscribers. It must not block or keep the change.
	Publish func(threadID string, change thread.Change)
	// Keep stores an image that a tool produced.
	Keep func(threadID, name string, image []byte) (thread.Attachment, error)
	// Brief writes what a session must be told ahead of a message, and says whether that is a handoff, which the thread shows.
	Brief func(Briefing) (text string, isHandoff bool, err error)
	// Explain completes the problem with which a harness ended a turn.
	Explain func(*thread.Problem, []thread.Limit)

	// OfferTools, if set, serves a session's tools to its harness until ctx ends.
	OfferTools func(ctx context.Context, options backends.Options) *backends.ToolServer

	// BeforeTurn hooks complete a departure, in order. An error fails the turn.
	BeforeTurn []func(context.Context, *Departure) error
	// BeforeSend hooks hold a message back once its session is ready, for as long as they run.
	BeforeSend []func(context.Context, Departure)
	// OwnTurn hooks are told of each turn that a harness begins itself. They run under the thread's lock and must not block.
	OwnTurn []func(threadID string, turn thread.Turn)
	// AfterSend is told of each message that a harness has taken. It must not block.
	AfterSend func(Departure)
	// BeforeCall judges a tool call.
	BeforeCall func(thread.Thread, backends.Proposal) (policy.Verdict, error)
	// Inquire replaces a provisional verdict. It runs off the lock and may take long, but must return when ctx ends.
	Inquire func(context.Context, Inquiry) policy.Verdict
	// BeforeRun hooks hold an allowed call, or one of the user's own, back for as long as they run. They run off the lock.
	BeforeRun []func(context.Context, Allowed)
	// LateCall hooks are told of each call of an agent that ends while no turn runs. They run under the thread's lock and must not block.
	LateCall []func(threadID string, item thread.Item)
	// AfterTurn hooks are told of each turn that has ended, once its items are saved. They run under the thread's lock and must not block.
	AfterTurn []func(threadID string, turn thread.Turn, problem *thread.Problem)
	// Watch hooks see a thread after each change, and may change it further before it is saved. They must be quick.
	Watch []func(Live)
	// Stopped hooks are told of Stop and of deletion, also when no turn runs.
	Stopped []func(Live)
	// Admit, if set, is asked before a new call is judged. A problem curtails the thread.
	Admit func(Live) *thread.Problem
	// Spent, if set, is told of usage, of which foretold has been told before. step says that it is one model call's.
	Spent func(live Live, usage, foretold thread.Usage, step bool)
	// Settled is told when a thread stops working, to wait or because all its turns are done. It must not block.
	Settled func(thread.Thread)

	// IdleAfter is how long an unused session lives.
	IdleAfter time.Duration
	// StallAfter is how long a harness may be silent, with no tool running, before the thread says so.
	StallAfter time.Duration
	// StartWithin is how long a harness may take to start, or to take a command.
	StartWithin time.Duration
}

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

// Busy reports whether any turn or background task runs, or a turn waits to be resumed.
func (e *Engine) Busy() bool {
	return slices.ContainsFunc(e.live(), func(r *runner) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.run != nil || r.occupiedAt != 0 || len(r.state.Tasks) > 0 || r.alarm != nil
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
