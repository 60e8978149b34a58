package core

import (
	"context"
	"log/slog"

	"reins/app/engine"
	"reins/app/git"
	"reins/app/guards"
	"reins/app/policy"
	"reins/app/reviewer"
	"reins/app/rules"
	"reins/backends"
	"reins/thread"
)

// inquire runs the guards, then the reviewer if they are quiet, then the checks that only an allowed call may have.
func (c *Core) inquire(ctx context.Context, q engine.Inquiry) policy.Verdict {
	scope, err := c.scope(c.capped(q.Thread, q.Proposal), q.Proposal.Own)
	if err != nil {
		slog.Error("check a call", "error", err)
		return policy.Verdict{Action: policy.Ask, By: thread.ByGuard, Reason: "Reins could not read its rules, so the call was not checked."}
	}
	guard, call := guardsFor(scope, q.Options.Env), q.Proposal.Call
	verdict := guard.Check(ctx, call, q.Verdict)
	if !reviewer.Wanted(scope.Mode, verdict) {
		return verdict
	}
	reviewed := reviewer.Review(ctx, func(ctx context.Context, system, prompt string) (string, error) {
		place := q.Options.Place
		place.Trusted = false
		return q.Backend.OneShot(ctx, place, backends.Aside{Model: q.Options.Settings.Model, System: system, Prompt: prompt})
	}, reviewer.Case{Requests: c.requests(q), Workspace: scope.Workspace, Call: call, Verdict: verdict})
	if reviewed.Action == policy.Allow && verdict.Unchecked {
		return guard.Check(ctx, call, reviewed)
	}
	return reviewed
}

// requests are the user's messages, redacted, since some may have gone to another provider.
func (c *Core) requests(q engine.Inquiry) (texts []string) {
	items, err := c.Store.UserMessages(c.usersThread(q.Thread), reviewer.Requests)
	if err != nil {
		slog.Error("read the user's requests", "error", err)
	}
	redactor := c.redactor(q.Options.Env)()
	for _, item := range items {
		texts = append(texts, redactor.Redact(item.Text))
	}
	return texts
}

func guardsFor(scope policy.Scope, env []string) guards.Guards {
	return guards.Guards{Scope: scope, Git: func(dir string) (git.Git, error) {
		if scope.GitIsSafe(dir) {
			return git.Git{Dir: dir, Env: env}, nil
		}
		safe, err := disarmed(dir, env)
		return git.Git{Dir: dir, Env: safe}, err
	}}
}

// Rules is the user's side of the policy.
func (c *Core) Rules() rules.Book {
	return rules.Book{
		Store: c.Store, Agents: c.Agents, Projects: c.Projects, Env: c.Environ.User, Changed: c.Engine.Rejudge,
		Guards: func(t thread.Thread) (guards.Guards, error) {
			scope, err := c.scope(t, backends.OwnFolders{})
			return guardsFor(scope, c.Environ.User()), err
		},
	}
}
