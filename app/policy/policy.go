// Package policy answers allow, ask or deny for a tool call, the same way for every backend.
//
// A call is taken apart into needs: a file to read or write, a command to run, a host to reach.
// Each is met by the mode or by a rule, or else objected to; the gravest objection decides.
// Ask and deny rules are matched apart from that, against all that the call may do.
package policy

import (
	"slices"
	"strings"

	"reins/thread"
)

// Action is the policy's answer.
type Action = thread.Ruling

const (
	Allow = thread.RulingAllow
	Ask   = thread.RulingAsk
	Deny  = thread.RulingDeny
)

// Scope is what a call is judged against. Its folders are absolute.
type Scope struct {
	Mode         thread.Mode
	Workspace    string
	ExtraFolders []string
	// Reference folders may be read like the workspace.
	Reference []string
	// Home is what "~" stands for.
	Home string
	// Closed folders are denied in every mode.
	Closed []string
	// Readable folders may be read, even inside a closed one.
	Readable []string
	// Open folders are not closed, although a closed one holds them.
	Open []string
	// Rules are those that apply to the thread.
	Rules []thread.Rule
	// GitIsSafe reports whether git, reading in that folder, would start only programs that the user trusts.
	GitIsSafe func(dir string) bool
}

// Verdict is a decision and its grounds.
type Verdict struct {
	Action Action
	By     thread.Decider
	// Reason is one sentence; `backticks` mark code.
	Reason string
	// Flagged are the exact parts of a command that did not pass.
	Flagged []string
	// Rules, once stored, make the same call pass. There are none for a call that cannot be understood.
	Rules []thread.Rule
	// Rule names the rule that decided.
	Rule string
	// Unconfined lets the command, once allowed, run outside the sandbox.
	Unconfined bool
	// Personal means that no reviewer may answer for the user.
	Personal bool

	// Provisional means that a slow check, a guard's or the reviewer's, has the last word. Decide never sets these.
	Provisional bool
	// Losses are what a guard found.
	Losses []thread.Loss
	// Facts are what one of Reins' own tools says that it would do.
	Facts []thread.Fact
	// Unchecked means that a guard has to look again once the user has allowed the call.
	Unchecked bool
}

// Decide judges a call. It looks at the file system, changes nothing, and may be called concurrently.
func Decide(call thread.ToolCall, scope Scope) Verdict {
	verdict := decideByMode(call, scope)
	verdict.Personal = call.Paid != ""
	if verdict.By == thread.ByGuard {
		return verdict
	}
	switch ruled := restrict(call, scope); {
	case ruled.Action == Deny:
		return ruled
	case ruled.Action == Ask && verdict.Action != Deny:
		ruled.Unconfined = verdict.Unconfined
		return ruled
	}
	return verdict
}

// decideByMode knows the mode, the closed folders and the allow rules.
func decideByMode(call thread.ToolCall, scope Scope) Verdict {
	switch call.Sandbox {
	case "":
		return decide(call, scope)
	case thread.SandboxInside:
		return decideSandboxed(call, scope)
	default:
		return decideUnconfined(call, scope)
	}
}

func decide(call thread.ToolCall, scope Scope) Verdict {
	j := newJudge(call, scope)
	switch call.Kind {
	case thread.ToolShell:
		j.command(call)
	case thread.ToolRead, thread.ToolSearch, thread.ToolEdit:
		j.files(call)
	case thread.ToolWeb:
		j.web(call)
	case thread.ToolAgent:
		j.passes = "A subagent's calls are judged one by one."
	default:
		j.tool(call)
	}
	if call.Paid != "" {
		j.charge(call)
	}
	return j.verdict()
}

// maxRules is as many as a user can be expected to read on a card.
const maxRules = 8

// objection is a need that neither the mode nor a rule meets.
type objection struct {
	// reason is a sentence without its full stop.
	reason string
	source string
	// reads means that nothing would change, so that plan mode may ask instead of denying.
	reads bool
	// ordinary marks an edit that edits mode would let pass.
	ordinary bool
	// rule would meet the need; its Pattern is empty if none would.
	rule thread.Rule
}

func (j *judge) verdict() Verdict {
	changing := slices.DeleteFunc(slices.Clone(j.objections), func(o objection) bool { return o.reads })
	switch {
	case len(j.trespasses) > 0:
		return refusal(Deny, thread.ByGuard, j.trespasses, ", which is closed to agents in every mode.")
	case j.Mode == thread.ModeFull:
		return Verdict{Action: Allow, By: thread.ByMode, Reason: "Full mode allows it."}
	case j.Mode == thread.ModePlan && len(changing) > 0:
		return refusal(Deny, thread.ByMode, changing, "; in plan mode, keep to plain read-only commands and put changes in the plan.")
	case len(j.objections) > 0:
		verdict := refusal(Ask, thread.ByMode, j.objections, ".")
		verdict.Rules = offers(j.objections)
		return verdict
	case j.allowedBy != nil:
		return Verdict{Action: Allow, By: thread.ByRule, Rule: j.allowedBy.Name(), Reason: cite(*j.allowedBy) + " allows it."}
	}
	return Verdict{Action: Allow, By: thread.ByMode, Reason: j.passes}
}

func refusal(action Action, by thread.Decider, objections []objection, ending string) Verdict {
	verdict := Verdict{Action: action, By: by, Reason: objections[0].reason + ending}
	for _, o := range objections {
		if o.source != "" && !slices.Contains(verdict.Flagged, o.source) {
			verdict.Flagged = append(verdict.Flagged, o.source)
		}
	}
	return verdict
}

// offers returns rules for all the objections, or none.
func offers(objections []objection) []thread.Rule {
	var rules []thread.Rule
	for _, o := range objections {
		if o.rule.Action = Allow; !slices.Contains(rules, o.rule) {
			rules = append(rules, o.rule)
		}
		if o.rule.Pattern == "" || len(rules) > maxRules {
			return nil
		}
	}
	return rules
}

// cite begins a sentence about a rule.
func cite(rule thread.Rule) string { return "The " + rule.Reach() + " rule " + code(rule.Pattern) }

// code sets text in backticks, on one short line.
func code(text string) string { return thread.Code(strings.Join(strings.Fields(text), " "), 60) }
