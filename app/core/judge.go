package core

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"reins/app/guards"
	"reins/app/policy"
	"reins/app/reviewer"
	"reins/backends"
	"reins/thread"
)

func (c *Core) judge(t thread.Thread, p backends.Proposal) (policy.Verdict, error) {
	if p.OwnTool && p.Judge == nil {
		return policy.Verdict{Action: policy.Allow, By: thread.ByMode, Reason: backends.OwnToolsPass}, nil
	}
	if p.OwnTool && p.Call.Input == "" { // Such a permit fits no input, so the engine has the real call judged.
		return policy.Verdict{Action: policy.Allow, By: thread.ByMode, Reason: "It is judged once its arguments arrive."}, nil
	}
	t = c.capped(t, p)
	scope, err := c.scope(t, p.Own)
	if err != nil {
		return policy.Verdict{}, err
	}
	verdict := policy.Decide(p.Call, scope)
	if p.Judge != nil {
		act := p.Judge(t, []byte(p.Call.Input))
		if act.Ruling == policy.Allow && scope.Mode == thread.ModePlan { // The mode's denial would hide an ask rule.
			asking := scope
			asking.Mode = thread.ModeAsk
			verdict = policy.Decide(p.Call, asking)
		}
		verdict = withAct(verdict, act)
	}
	verdict.Provisional = guards.Concern(p.Call, scope, verdict) || reviewer.Wanted(scope.Mode, verdict)
	return verdict, nil
}

// withAct joins the policy's verdict on a call of one of Reins' own tools with the tool's.
func withAct(verdict policy.Verdict, act backends.Act) policy.Verdict {
	restricted := verdict.By != thread.ByMode && verdict.Action != policy.Allow
	switch {
	case act.Ruling == "" && verdict.Action == policy.Ask && !restricted:
		verdict.Reason = cmp.Or(act.Reason, verdict.Reason)
	case act.Ruling == "", restricted && act.Ruling != policy.Deny:
	case act.Ruling == policy.Allow:
		verdict = policy.Verdict{Action: policy.Allow, By: thread.ByMode, Reason: act.Reason}
	default:
		verdict = policy.Verdict{Action: act.Ruling, By: thread.ByGuard, Reason: act.Reason}
	}
	verdict.Facts = act.Facts
	return verdict
}

// scope is what a thread's calls are judged against. The thread may have no project.
func (c *Core) scope(t thread.Thread, own backends.OwnFolders) (policy.Scope, error) {
	var project thread.Project
	var projectErr error
	if t.Project != "" {
		project, projectErr = c.Store.Project(t.Project)
	}
	rules, rulesErr := c.rulesFor(t)
	home, homeErr := os.UserHomeDir()
	if err := errors.Join(projectErr, rulesErr, homeErr); err != nil {
		return policy.Scope{}, err
	}
	return policy.Scope{
		Mode: t.Settings.Mode, Workspace: t.Workspace, ExtraFolders: slices.Concat(project.ExtraFolders, own.Memory), Reference: own.Reference, Home: home,
		Closed: []string{string(c.Home)}, Readable: []string{c.Home.Attachments()}, Open: []string{c.Home.Worktrees()}, Rules: c.Worktrees.Rules(t, rules),
		GitIsSafe: func(dir string) bool { return c.Projects.GitIsSafe(project, dir) },
	}, nil
}

// foresee implements backends.Options.Foresee for a thread.
func (c *Core) foresee(t thread.Thread) func(thread.Mode, backends.OwnFolders) (backends.Foresight, error) {
	return func(mode thread.Mode, own backends.OwnFolders) (sight backends.Foresight, err error) {
		inMode := t
		inMode.Settings.Mode = mode
		scope, err := c.scope(c.capped(inMode, backends.Proposal{}), own)
		sight.Objection = func(call thread.ToolCall) string {
			if verdict := policy.Decide(call, scope); verdict.Action != policy.Allow {
				return verdict.Reason
			}
			return ""
		}
		for _, rule := range scope.Rules {
			if rule.Kind == thread.ToolWeb && rule.Action != policy.Allow {
				sight.WebRule = rule.Pattern
			}
		}
		return sight, err
	}
}
