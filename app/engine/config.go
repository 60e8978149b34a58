package engine

import (
	"context"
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
