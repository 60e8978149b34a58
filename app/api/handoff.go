package api

import "reins/thread"

var (
	// HandoffGet returns what would go ahead of a message with those settings. It changes nothing.
	HandoffGet = method[HandoffParams, HandoffPreview]("handoff.get")
	// HandoffEdit replaces the next handoff to an agent. What it does not cover is added when it goes.
	HandoffEdit = method[HandoffEditParams, None]("handoff.edit")
	// HandoffReset forgets the edit.
	HandoffReset = method[HandoffParams, None]("handoff.reset")
	// ItemPin puts a message, plan or call in every handoff, or stops doing so.
	ItemPin = method[PinParams, None]("item.pin")
	// ThreadRecover is ThreadRetry with another agent, or with a rebuilt context.
	ThreadRecover = method[RecoverParams, None]("thread.recover")
	// ThreadResumeAt has the failed last turn retried at a time, unless another turn begins first.
	ThreadResumeAt = method[ResumeAtParams, None]("thread.resumeAt")
)

// HandoffParams names a thread and the agent and model that would take it.
type HandoffParams struct {
	Thread   string          `json:"thread"`
	Settings thread.Settings `json:"settings"`
}

// HandoffPreview is a handoff that has not gone.
type HandoffPreview struct {
	// Goes is false when there is nothing to hand over.
	Goes   bool   `json:"goes,omitempty"`
	Text   string `json:"text"`
	Edited bool   `json:"edited,omitempty"`
	// Resumes means that the agent has a session, and is told only what that missed.
	Resumes bool            `json:"resumes,omitempty"`
	Covers  thread.Coverage `json:"covers"`
}

// HandoffEditParams is the user's version of a preview, with that preview's Covers.
type HandoffEditParams struct {
	Thread  string          `json:"thread"`
	Backend string          `json:"backend"`
	Text    string          `json:"text"`
	Covers  thread.Coverage `json:"covers"`
}

// PinParams names an item and whether it is to be pinned.
type PinParams struct {
	Thread string `json:"thread"`
	Seq    int64  `json:"seq"`
	Pinned bool   `json:"pinned"`
}

// RecoverParams says how to try a failed turn again.
type RecoverParams struct {
	Thread string `json:"thread"`
	// Settings default to the thread's.
	Settings *thread.Settings `json:"settings,omitempty"`
	// Rebuild discards the agent's session, so that it gets a handoff.
	Rebuild bool `json:"rebuild,omitempty"`
}

// ResumeAtParams holds a time in Unix milliseconds, or 0 to cancel.
type ResumeAtParams struct {
	Thread string `json:"thread"`
	At     int64  `json:"at"`
}
