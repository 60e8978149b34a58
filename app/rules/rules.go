// Package rules is the user's side of the policy: saving rules, trying a call against them, and taking in a harness's own.
package rules

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/agents"
	"reins/app/api"
	"reins/app/guards"
	"reins/app/policy"
	"reins/app/projects"
	"reins/app/reviewer"
	"reins/store"
	"reins/thread"
)

// Book keeps the rules.
type Book struct {
	Store    *store.Store
	Agents   *agents.Registry
	Projects *projects.Projects
	Env      func() []string
	// Guards returns a thread's, with the scope that its calls are judged in.
	Guards func(thread.Thread) (guards.Guards, error)
	// Changed is told when the rules have.
	Changed func()
}

// Save checks all the rules and then stores them.
func (b Book) Save(p api.RulesParams) error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	if len(p.Rules) == 0 {
		return thread.Invalidf("There is no rule to save.").WithRemedy("Write a pattern, or choose a rule.")
	}
	for i, rule := range p.Rules {
		if rule.Thread != "" {
			var t thread.Thread
			t, err = b.Store.Thread(rule.Thread)
			rule.Project = t.Project
		} else if rule.Project != "" {
			_, err = b.Store.Project(rule.Project)
		}
		if err != nil {
			return err
		}
		if p.Rules[i], err = policy.Normalize(rule, home); err != nil {
			return err
		}
	}
	if err := b.checkDecides(p); err != nil {
		return err
	}
	defer b.Changed()
	return b.Store.SaveRules(p.Rules)
}

// checkDecides refuses rules that were made for a call and miss it.
func (b Book) checkDecides(p api.RulesParams) error {
	if p.Call == nil {
		return nil
	}
	t, err := b.Store.Thread(p.Thread)
	if err != nil {
		return err
	}
	g, err := b.Guards(t)
	if err != nil {
		return err
	}
	g.Rules = append(g.Rules, p.Rules...)
	if verdict := policy.Decide(*p.Call, g.Scope); verdict.Action != p.Rules[0].Action {
		return thread.Invalidf("That would not %s this call. %s", p.Rules[0].Action, verdict.Reason).WithRemedy("Change the pattern.")
	}
	return nil
}

func (b Book) Remove(id int64) error {
	defer b.Changed()
	return b.Store.DeleteRule(id)
}

// Try judges a call as if an agent with no sandbox had made it in the project's folder.
func (b Book) Try(ctx context.Context, p api.RuleTrialParams) (trial api.RuleTrial, err error) {
	if !slices.Contains(thread.Modes, p.Mode) {
		return trial, thread.Invalidf("There is no mode `%s`.", p.Mode).WithRemedy("Choose one of %v.", thread.Modes)
	}
	call, err := callOf(p)
	if err != nil {
		return trial, err
	}
	t := thread.Thread{Project: p.Project, Settings: thread.Settings{Mode: p.Mode}}
	if p.Project == "" {
		t.Workspace, err = os.MkdirTemp("", "project")
		defer func() { _ = os.Remove(t.Workspace) }()
	} else {
		var project thread.Project
		project, err = b.Store.Project(p.Project)
		t.Workspace = project.Path
	}
	if err != nil {
		return trial, err
	}
	g, err := b.Guards(t)
	if err != nil {
		return trial, err
	}
	verdict := policy.Decide(call, g.Scope)
	guarded := g.Check(ctx, call, policy.Verdict{Action: policy.Ask}) // A call that is not allowed contacts nobody.
	switch {
	case verdict.Action != policy.Deny && guarded.By == thread.ByGuard:
		guarded.Reason = strings.TrimSpace(guarded.Reason)
		verdict = guarded
	case reviewer.Wanted(p.Mode, verdict):
		verdict.By = thread.ByReviewer
	}
	return api.RuleTrial{Action: verdict.Action, By: verdict.By, Reason: verdict.Reason, Losses: verdict.Losses, Unchecked: guarded.Unchecked && verdict.Action != policy.Deny}, nil
}

func callOf(p api.RuleTrialParams) (thread.ToolCall, error) {
	text := strings.TrimSpace(p.Text)
	call := thread.ToolCall{Kind: p.Kind, Title: text}
	switch p.Kind {
	case thread.ToolShell:
	case thread.ToolRead, thread.ToolEdit:
		call.Paths = []string{filepath.FromSlash(text)}
	case thread.ToolWeb:
		if call.URL = text; text == "web search" {
			call.URL = ""
		} else if !strings.Contains(text, "://") {
			call.URL = "https://" + text
		}
	case thread.ToolMCP, thread.ToolOther:
		call.Name = text
	default:
		text = ""
	}
	if text == "" {
		return call, thread.Invalidf("There is nothing to try.").WithRemedy("Give a command, a path, an address or a tool's name.")
	}
	return call, nil
}
