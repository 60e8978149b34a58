package core

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"

	"reins/app/api"
	"reins/app/engine"
	"reins/app/guards"
	"reins/app/policy"
	"reins/app/projects"
	"reins/app/recall"
	"reins/app/reviewer"
	"reins/app/setback"
	"reins/app/titles"
	"reins/app/worktrees"
	"reins/backends"
	"reins/backends/redact"
	"reins/thread"
)

func (c *Core) engineConfig() engine.Config {
	return engine.Config{
		Store: c.Store, Backend: c.Agents.Backend,
		Publish: func(threadID string, change thread.Change) {
			c.Hub.PublishThread(threadID, change)
			c.watchOverlap(threadID, change)
			c.Terminals.Follow(threadID, change)
			c.delegates.Follow(threadID, change)
			c.Races.Follow(threadID, change)
		},
		Keep: func(threadID, name string, image []byte) (thread.Attachment, error) {
			return c.Attachments.Add(threadID, name, bytes.NewReader(image))
		},
		Brief:   c.brief,
		Explain: setback.Explain,
		BeforeTurn: []func(context.Context, *engine.Departure) error{
			c.prepareBuiltIn,
			c.delegates.BeforeTurn, // Before all that reads the message.
			c.prepareWorktree,
			c.place,
			c.measure,
			c.Commands.Supply,
			c.Budgets.BeforeTurn,
			c.Checkpoints.BeforeTurn, // After all that prepares the workspace.
		},
		BeforeSend: []func(context.Context, engine.Departure){c.Checkpoints.BeforeSend},
		OwnTurn:    []func(string, thread.Turn){c.Checkpoints.OwnTurn},
		BeforeRun:  []func(context.Context, engine.Allowed){c.Checkpoints.BeforeRun, c.saveForCallers},
		LateCall:   []func(string, thread.Item){c.Checkpoints.LateCall},
		AfterSend:  c.title,
		BeforeCall: c.judge,
		Inquire:    c.inquire,
		OfferTools: c.tools.Offer,
		AfterTurn: []func(string, thread.Turn, *thread.Problem){
			c.Checkpoints.AfterTurn,
			c.tracer.AfterTurn,
			func(string, thread.Turn, *thread.Problem) { c.Dreams.Settled() },
			c.followWorktree,
			c.delegates.AfterTurn,
			c.Schedules.AfterTurn,
		},
		Watch: []func(engine.Live){c.Goals.Watch, c.Budgets.Watch}, Stopped: []func(engine.Live){c.Goals.Stopped},
		Admit: c.Budgets.Admit, Spent: c.Budgets.Spent,
		Settled:   c.alert,
		IdleAfter: c.Settings.IdleAfter(), StallAfter: c.Settings.StallAfter(), StartWithin: c.Settings.StartWithin(),
	}
}

func (c *Core) prepareBuiltIn(_ context.Context, departure *engine.Departure) error {
	if departure.Backend.Traits().BuiltIn {
		c.BuiltIn.Prepare()
	}
	return nil
}

// place settles where and with what the harness runs.
func (c *Core) place(ctx context.Context, departure *engine.Departure) error {
	options := &departure.Options
	if !projects.Exists(options.Dir) {
		return thread.Problemf(thread.ProblemNotFound, "The folder `%s` is gone.", options.Dir).WithRemedy("Put it back, or choose the project's new folder in its settings, then retry.")
	}
	project, err := c.Store.Project(departure.Thread.Project)
	if err != nil {
		return err
	}
	trust, err := c.Projects.TrustIn(project, options.Dir)
	options.Trusted, options.ExtraFolders = trust.Trusted, project.ExtraFolders
	options.Closed, options.Readable, options.Open = []string{string(c.Home)}, []string{c.Home.Attachments()}, []string{c.Home.Worktrees()}
	options.Project = project.ID
	journal := c.Store.Journal(departure.Thread.ID)
	options.Journal, options.SubagentJournal = journal, func(call int64) backends.Journal { return journal.Of(call) }
	options.Env = worktrees.Env(departure.Thread, c.Environ.For(departure.Thread.ID, options.Env))
	c.noteKeys(options.Env)
	options.Foresee = c.foresee(departure.Thread)
	redactor := c.redactor(options.Env)
	options.Tools = []backends.Tool{recall.Tool(c.Store, departure.Thread, redactor), recall.History(c.Store, departure.Thread, redactor)}
	options.Tools = append(options.Tools, c.delegates.Tools(ctx, departure)...)
	options.Tools = append(options.Tools, c.Schedules.Tool(departure.Thread.ID, c.label))
	if err != nil || trust.Trusted {
		options.TrustedHash = trust.Hash
		return err
	}
	// A harness runs git by itself, too: Codex does at every turn.
	options.Env, err = disarmed(options.Dir, options.Env)
	return err
}

// redactor makes, when it is called, a redactor that knows the providers' keys of that moment.
func (c *Core) redactor(env []string) func() *redact.Redactor {
	return func() *redact.Redactor { return redact.New(c.BuiltIn.Providers.Keys(env)...) }
}

func (c *Core) title(departure engine.Departure) {
	if titles.Wanted(departure) {
		c.chores.Go(func() { titles.Name(c.Context, c.Engine, departure) })
	}
}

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

var waitsFor = map[thread.RequestKind]string{
	thread.RequestApproval: "needs your approval",
	thread.RequestQuestion: "has a question",
	thread.RequestPlan:     "has a plan for you",
}

func (c *Core) alert(t thread.Thread) {
	if c.delegates.Quiet(t) || t.Status != thread.StatusWaiting && c.Races.Racing(t) { // A race alerts once for all.
		return
	}
	who, what := c.label(t.Settings.Backend), "has finished"
	if turn, err := c.Store.LastTurn(t.ID); err == nil && turn.Number > 0 { // Another agent may have been picked since.
		who = c.label(turn.Settings.Backend)
	}
	switch t.Status {
	case thread.StatusWaiting:
		what = waitsFor[t.WaitingFor]
	case thread.StatusFailed:
		what = "has failed"
	}
	if ending := c.endingOf(t); ending != "" && t.Status != thread.StatusWaiting {
		what = ending
	}
	c.Hub.Alert(api.Alert{Thread: t.ID, Title: t.Title, Body: who + " " + what + "."})
}
