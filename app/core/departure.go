package core

import (
	"context"

	"reins/app/engine"
	"reins/app/projects"
	"reins/app/recall"
	"reins/app/titles"
	"reins/app/worktrees"
	"reins/backends"
	"reins/thread"
)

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

func (c *Core) title(departure engine.Departure) {
	if titles.Wanted(departure) {
		c.chores.Go(func() { titles.Name(c.Context, c.Engine, departure) })
	}
}
