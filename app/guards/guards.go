// Package guards finds what a command would destroy for good: others' commits on a remote,
// uncommitted work, or a folder outside the workspace. It looks, and changes nothing.
package guards

import (
	"context"
	"fmt"
	"slices"
	"time"

	"reins/app/git"
	"reins/app/policy"
	"reins/app/policy/programs"
	"reins/thread"
)

const (
	// checkWithin bounds all the checks of one call.
	checkWithin = 30 * time.Second
	// shown is as many files or commits as a card lists.
	shown = 20
)

// Concern reports, without running anything, whether a call is one for Check.
func Concern(call thread.ToolCall, scope policy.Scope, verdict policy.Verdict) bool {
	if call.Kind != thread.ToolShell || verdict.Action == policy.Deny {
		return false
	}
	return slices.ContainsFunc(policy.Commands(call, scope), func(c programs.Command) bool {
		_, deletes := deletionOf(c)
		use, isGit := gitUseOf(c)
		return deletes || isGit && !slices.Contains(harmless, use.name)
	})
}

// Guards check the calls of one thread.
type Guards struct {
	policy.Scope
	// Git runs in a folder with the agent's environment, and starts no program that the user does not trust.
	Git func(dir string) (git.Git, error)
}

// inspection is the check of one call.
type inspection struct {
	Guards
	ctx context.Context
	// online means that the command may reach the network, and so the check may.
	online bool
	// accepted are the losses that the user has agreed to.
	accepted []thread.Loss
	// earlier are the git subcommands that come before the one in hand.
	earlier []string

	source    string
	flagged   []string
	losses    []thread.Loss
	unchecked bool
}

// Check returns the verdict as it is if nothing but its own Losses would be lost, and else one that asks.
// A remote is contacted only for a command that is allowed to; until then the verdict is Unchecked.
func (g Guards) Check(ctx context.Context, call thread.ToolCall, verdict policy.Verdict) policy.Verdict {
	if !Concern(call, g.Scope, verdict) {
		return verdict
	}
	ctx, cancel := context.WithTimeout(ctx, checkWithin)
	defer cancel()
	confined := call.Sandbox == thread.SandboxInside && !verdict.Unconfined
	in := inspection{Guards: g, ctx: ctx, accepted: verdict.Losses, online: verdict.Action == policy.Allow && !confined}
	for _, c := range policy.Commands(call, g.Scope) {
		in.source = c.Source
		if use, isGit := gitUseOf(c); isGit {
			in.git(use)
		} else if targets, deletes := deletionOf(c); deletes {
			in.deletion(c, targets)
		}
	}
	if verdict.Unchecked = in.unchecked && !confined; len(in.losses) == 0 {
		return verdict
	}
	reason := "A guard asks in every mode before work is lost."
	if verdict.Action == policy.Ask {
		reason = verdict.Reason + " " + reason
	} else {
		verdict.Rule = ""
	}
	for _, source := range in.flagged {
		if !slices.Contains(verdict.Flagged, source) {
			verdict.Flagged = append(slices.Clip(verdict.Flagged), source)
		}
	}
	verdict.Action, verdict.By, verdict.Reason, verdict.Losses, verdict.Rules = policy.Ask, thread.ByGuard, reason, in.losses, nil
	return verdict
}

func (in *inspection) lose(items []string, format string, args ...any) {
	loss := thread.Loss{Summary: fmt.Sprintf(format, args...), Items: items[:min(len(items), shown)], More: max(0, len(items)-shown)}
	if !slices.ContainsFunc(slices.Concat(in.accepted, in.losses), func(other thread.Loss) bool {
		return other.Summary == loss.Summary && slices.Equal(other.Items, loss.Items)
	}) {
		in.losses, in.flagged = append(in.losses, loss), append(in.flagged, in.source)
	}
}

// doubt asks about a command whose loss cannot be known.
func (in *inspection) doubt(why string) {
	in.lose(nil, "What it would destroy cannot be checked: %s.", why)
}
