// Package policy answers allow, ask or deny for a tool call, the same way for every backend.
package policy

import "reins/thread"

// Action is the policy's answer.
type Action string

const (
	Allow Action = "allow"
	Ask   Action = "ask"
	Deny  Action = "deny"
)

// Scope is what a call is judged against. Its folders are absolute.
type Scope struct {
	Mode         thread.Mode
	Workspace    string
	ExtraFolders []string
	// Home is what "~" stands for.
	Home string
	// Closed folders are denied in every mode.
	Closed []string
	// Readable folders may be read, even inside a closed one.
	Readable []string
	// Grants are those that apply to the thread.
	Grants []thread.Grant
}

// Verdict is a decision and its grounds.
type Verdict struct {
	Action Action
	By     thread.Decider
	// Reason is one sentence; `backticks` mark code.
	Reason string
	// Flagged are the exact parts of a command that did not pass.
	Flagged []string
	// Grants, once stored, make the same call pass. There are none for a call that cannot be understood.
	Grants []thread.Grant
}

// Decide judges a call. It may be called concurrently.
func Decide(call thread.ToolCall, scope Scope) Verdict {
	switch scope.Mode {
	case thread.ModeFull:
		return Verdict{Action: Allow, By: thread.ByMode, Reason: "Full mode allows it."}
	case thread.ModePlan:
		return Verdict{Action: Deny, By: thread.ByMode, Reason: "Plan mode only reads."}
	}
	return Verdict{Action: Ask, By: thread.ByMode, Reason: "`" + call.Name + "` needs approval."}
}
