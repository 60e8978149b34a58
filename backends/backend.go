// Package backends is the contract between the engine and the adapter of each harness.
// Errors meant for the user are *thread.Problem values.
package backends

import (
	"context"
	"encoding/json"

	"reins/thread"
)

// Install says where one copy of a harness is and whose account it uses.
type Install struct {
	// Path is the program; empty means its usual name on the environment's PATH.
	Path string
	// Args are for a program that Reins knows nothing of.
	Args []string
	// ConfigDir is the harness's own configuration folder; empty means its default.
	ConfigDir string
}

// Place is where and with what a harness runs.
type Place struct {
	Dir string
	// Env is the child's whole environment, as KEY=value. Nothing of our own is inherited.
	Env []string
	// Trusted lets the project's own hooks, MCP servers and settings load.
	Trusted bool
}

// Backend is the adapter for one harness. Its methods may be called concurrently.
type Backend interface {
	// Traits are the facts that need no process.
	Traits() Traits
	// Probe asks the harness about itself and calls no model. Signed out, it
	// returns what it learned together with a ProblemSignedOut.
	Probe(ctx context.Context, place Place) (Info, error)
	// ProjectConfig lists the files of a project that would run something or change
	// the harness's settings if the project were trusted. It runs nothing.
	ProjectConfig(dir string) ([]ConfigFile, error)
	// Open starts a session and returns once it can take a turn; ctx bounds only that
	// start. It fails with ProblemMissing, ProblemSignedOut, ProblemCrashed or, when
	// Options.Resume leads nowhere, ProblemSessionLost, and then leaves no process behind.
	Open(ctx context.Context, options Options, host Host) (Session, error)
	// OneShot puts one question to a small model, with no tools and no stored history.
	OneShot(ctx context.Context, place Place, aside Aside) (string, error)
}

// Aside is a side question about a thread.
type Aside struct {
	// Model is the thread's. The question must go to the same provider.
	Model          string
	System, Prompt string
}

// Chore is the whole answer to a question that belongs to no thread.
type Chore struct {
	Text, Model string
	Usage       thread.Usage
}

type Options struct {
	Place
	Settings     thread.Settings
	ExtraFolders []string
	// Project is the id of the thread's.
	Project string
	// TrustedHash stands for the project's configuration, if that may load. A session reads it once, so a change starts a new one.
	TrustedHash string
	// Resume is the handle from an earlier session's SessionSaved.
	Resume string
	// Closed folders are kept from the agent in every mode, but for the Readable ones in them.
	Closed, Readable []string
	// Open folders are not closed, although a closed one holds them.
	Open []string
	// Journal is for a harness that keeps no history of its own.
	Journal Journal
	// SubagentJournal returns that of the subagent which the item with that Seq starts.
	SubagentJournal func(call int64) Journal
	// Foresee reads the policy as it would be in that mode.
	Foresee func(thread.Mode, OwnFolders) (Foresight, error)
	// Tools are Reins' own, bound to this thread.
	Tools []Tool
	// ToolServer offers the same Tools to a harness in another process, for as long as the session lives. It may be nil.
	ToolServer *ToolServer
}

// Session is a backend's live context for one thread. A method returns once the
// harness has taken the command, or ctx ends; results follow as events.
// Methods may be called concurrently, but never from within a Host call.
type Session interface {
	// Send begins a turn with the input's settings. If the harness has just
	// begun a turn of its own, the input joins that one.
	Send(ctx context.Context, input Input) error
	// Steer adds to the running turn, which then ends only after the input was
	// dealt with. With no turn running it sends nothing and fails with ProblemConflict.
	Steer(ctx context.Context, input Input) error
	// Compact begins a turn that summarizes the context. Input.Text holds the user's hints, if any.
	Compact(ctx context.Context, input Input) error
	// SetMode tells the harness of a change in mid-turn, as far as it can follow.
	// The host enforces the new mode either way.
	SetMode(ctx context.Context, mode thread.Mode) error
	// Interrupt ends the running turn and its foreground commands. Background tasks go on.
	Interrupt(ctx context.Context) error
	// StopTask ends one background task.
	StopTask(ctx context.Context, id string) error
	// Close ends the harness and all that it started, by force if need be, and returns when they are gone.
	Close()
}

// Input is one message for the agent.
type Input struct {
	Text string
	// Background is quoted context to put ahead of the text. The harness must
	// not expand mentions or commands in it.
	Background string
	// Images are checked attachments. Other files are already named in Text.
	Images   []thread.Attachment
	Settings thread.Settings
}

// Host is what a session needs from above. The three asking methods block until
// the answer is known, so a session calls them off its reading goroutine, and cancels
// ctx when the harness withdraws the question. An error means that no answer will come: refuse.
type Host interface {
	// Emit reports an event. It is quick, and events are applied in call order.
	Emit(event thread.Event)
	// Decide judges a call before it runs. If the key's item has not been emitted yet, the
	// call becomes that item. Asking again about the same key and call gives the same answer.
	Decide(ctx context.Context, call Proposal) (thread.Answer, error)
	// Ask adds a question item and returns the user's answers.
	Ask(ctx context.Context, key string, questions []thread.Question) (thread.Answer, error)
	// ProposePlan adds a plan item and returns whether the user accepts it. By then the thread has left plan mode.
	ProposePlan(ctx context.Context, key, plan string) (thread.Answer, error)
	// Keep stores an image that a tool produced, for an item's Attachments.
	Keep(name string, image []byte) (thread.Attachment, error)
	// Seq returns the number of the item with that key, or 0 if it has not been emitted.
	Seq(key string) int64
}

// Proposal is a call that waits for a decision.
type Proposal struct {
	Key       string
	ParentKey string
	// Call holds all that the policy and the user must see; an edit includes its diffs.
	Call thread.ToolCall
	// AskBecause, if set, is why the harness's own configuration wants the user asked
	// even about a call that the policy allows.
	AskBecause string
	Own        OwnFolders
	// ReadOnly has the call judged as in plan mode, whatever the thread's.
	ReadOnly bool
	// OwnTool marks a call of one of Options.Tools. The host sets it for a call to the ToolServer.
	OwnTool bool
	// Judge is set by the host, to that tool's, or by a built-in harness for a tool of its own.
	Judge func(thread.Thread, json.RawMessage) Act
}
