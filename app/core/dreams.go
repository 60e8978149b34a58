package core

import (
	"context"
	"log/slog"
	"time"

	"reins/app/api"
	"reins/app/dreams"
	"reins/backends"
	"reins/backends/redact"
	"reins/thread"
)

// openDreams must come before any turn. Dreaming is switched on once there is an engine.
func (c *Core) openDreams() {
	c.Dreams = dreams.New(dreams.Config{
		Memory: c.BuiltIn.Memory, Ask: c.dream, Idle: c.Settings.IdleAfter(),
		Redactor: func() *redact.Redactor { return c.redactor(c.Environ.User())() },
		Working:  func() bool { return c.Engine.Working() },
		Changed:  func() { c.Hub.PublishApp(api.AppChange{Memory: true}) },
		Projects: func() (ids []string) {
			projects, _ := c.Store.Projects() // Without them, only the next write makes a memory due.
			for _, project := range projects {
				ids = append(ids, project.ID)
			}
			return ids
		},
	})
	c.BuiltIn.Memory.Written = c.Dreams.Written
}

func (c *Core) dream(ctx context.Context, project, profile string, aside backends.Aside) (backends.Chore, error) {
	if err := c.Budgets.AdmitChore(); err != nil {
		return backends.Chore{}, err
	}
	chore, err := c.BuiltIn.Chore(ctx, c.Environ.User(), profile, aside)
	if chore.Usage != (thread.Usage{}) {
		c.Budgets.SpentOnChore(chore.Usage)
		share := thread.UsageShare{Project: project, Backend: builtInName, Model: chore.Model, Usage: chore.Usage}
		if err := c.Store.SpendOnChore(time.Now().UnixMilli(), share); err != nil {
			slog.Warn("count the cost of a dream", "error", err)
		}
	}
	return chore, err
}

// leaveMemory deals with the memory of a project that is gone: it joins that of the heir, or with none is deleted.
func (c *Core) leaveMemory(project, heir string) error {
	defer c.Dreams.Changed()
	if c.Dreams.Wake(project); heir != "" {
		return c.BuiltIn.Memory.Join(project, heir)
	}
	return c.BuiltIn.Memory.Forget(project)
}
