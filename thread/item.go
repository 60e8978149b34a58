package thread

// ItemKind says what an item is.
type ItemKind string

const (
	ItemUser      ItemKind = "user"
	ItemAssistant ItemKind = "assistant"
	ItemReasoning ItemKind = "reasoning"
	ItemTool      ItemKind = "tool"
	// ItemPlan holds a proposed plan as Markdown.
	ItemPlan ItemKind = "plan"
	// ItemQuestion holds questions and, once given, their answers.
	ItemQuestion ItemKind = "question"
	// ItemCompaction marks where the context was summarized; Text is the summary, if known.
	ItemCompaction ItemKind = "compaction"
	// ItemCleared marks where the agent's context was emptied.
	ItemCleared ItemKind = "cleared"
	// ItemHandoff holds in Text what an agent was told of work that it had missed. With From, it begins a thread that continues that one.
	ItemHandoff ItemKind = "handoff"
	ItemNotice  ItemKind = "notice"
	ItemError   ItemKind = "error"
	// ItemRaw is something from a harness that Reins does not know: Text names it, Raw holds it.
	ItemRaw ItemKind = "raw"
)

// Item is one entry of a thread. A backend fills in the content; the engine
// owns Seq, Turn, Parent, At, Timing, Folds, Pinned and Clipped.
type Item struct {
	// Seq identifies the item in its thread and orders it. It counts from 1.
	Seq int64 `json:"seq"`
	// Turn is 0 for an item that precedes the first turn.
	Turn int `json:"turn"`
	// Parent is the Seq of the subagent call that the item nests under.
	Parent int64    `json:"parent,omitempty"`
	At     int64    `json:"at"`
	Kind   ItemKind `json:"kind"`
	Text   string   `json:"text,omitempty"`
	Timing Timing   `json:"timing,omitzero"`
	// Via is as in Message.
	Via string `json:"via,omitempty"`
	// Streaming means that more text is to come.
	Streaming bool `json:"streaming,omitempty"`
	// Folds means that the item is hidden while its finished turn is folded.
	Folds bool `json:"folds,omitempty"`
	// Pinned means that the user wants the item in every handoff.
	Pinned bool `json:"pinned,omitempty"`
	// Told marks a notice that agents are given too.
	Told bool `json:"told,omitempty"`
	// Warning marks a notice that should catch the eye.
	Warning bool `json:"warning,omitempty"`
	// Imported marks an item from an exported file, which may be anyone's.
	Imported bool `json:"imported,omitempty"`
	// Copied marks an item that a fork took from its origin. Its call ran there.
	Copied bool `json:"copied,omitempty"`
	// Cut marks an item, asked for by its Seq, that a rewind has put aside.
	Cut bool `json:"cut,omitempty"`
	// Clipped means that the input, output, patches, handoff or raw event are cut or left out of this copy.
	Clipped     bool         `json:"clipped,omitempty"`
	Call        *ToolCall    `json:"call,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Questions   []Question   `json:"questions,omitempty"`
	Problem     *Problem     `json:"problem,omitempty"`
	// Step is the place in the thread's journal of the model call that made the item, if there is a journal.
	Step int64 `json:"step,omitempty"`
	// From is the id of the thread that a handoff is from, or that a notice names as a fork's origin.
	From    string     `json:"from,omitempty"`
	Handoff *Handoff   `json:"handoff,omitempty"`
	Rewind  RewindMark `json:"rewind,omitzero"`
	// Raw is the harness's own JSON for a raw item or a tool call.
	Raw string `json:"raw,omitempty"`
}

// Handoff names, by their backends, the agents between which a handoff went.
type Handoff struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Rebuilt means that it replaced a session which was lost or beyond use.
	Rebuilt bool `json:"rebuilt,omitempty"`
	// Rewound means that it replaced a session which knew other turns than the thread now has.
	Rewound bool `json:"rewound,omitempty"`
	Edited  bool `json:"edited,omitempty"`
}

// Coverage says which items a handoff stands for: those after one Seq and through another, and the pins and commands in Holds.
type Coverage struct {
	After   int64   `json:"after,omitempty"`
	Through int64   `json:"through"`
	Holds   []int64 `json:"holds,omitempty"`
	// Line changes when turns are cut, omitted or brought back.
	Line string `json:"line,omitempty"`
}

// Timing is what the engine saw of an item after it appeared. An imported item has none.
type Timing struct {
	// DecidedAt is when a call was allowed or denied. Its DurationMs counts from then, or else from the item's At.
	DecidedAt int64 `json:"decidedAt,omitempty"`
	// BackgroundAt is when the agent stopped waiting for a call that went on.
	BackgroundAt int64  `json:"backgroundAt,omitempty"`
	Waits        []Wait `json:"waits,omitempty"`
}

// Wait is the life of a request about an item.
type Wait struct {
	RaisedAt int64 `json:"raisedAt"`
	// ClosedAt is when it was answered or withdrawn; 0 while it is open.
	ClosedAt int64 `json:"closedAt,omitempty"`
	// Detached means that the agent went on without the answer.
	Detached bool `json:"detached,omitempty"`
}

// Open reports whether the item is still to change.
func (it *Item) Open() bool {
	return it.Streaming || it.Call != nil && it.Call.Outcome == OutcomeRunning
}

// Settle ends a copy of an item that was still open, and cuts its links to the journal, a rewind and a delegate, which stay behind.
func (it *Item) Settle() {
	it.Streaming, it.Step, it.Rewind.ID = false, 0, 0
	if it.Call == nil {
		return
	}
	if it.Call.Delegate = ""; it.Call.Outcome == OutcomeRunning {
		it.Call.Outcome = OutcomeInterrupted
	}
}

// BesideTurn reports whether the item is no part of the turn in which it lies: the user's own command, or a notice for agents.
func (it *Item) BesideTurn() bool { return it.Told || it.Call != nil && it.Call.Own }
