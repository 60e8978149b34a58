package core

import (
	"log/slog"

	"reins/app/config"
	"reins/app/policy"
	"reins/backends"
	"reins/backends/native/extras"
	"reins/backends/native/providers"
	"reins/thread"
)

func openExtras(home config.Home, setUp backends.ToolSetUp, providers *providers.Registry) (*extras.Registry, error) {
	return extras.New(extras.Config{
		SetUp: setUp, Providers: providers, Data: string(home), Index: home.DocumentIndex(),
		Update: func(change func(*backends.ToolSetUp)) error {
			return home.Update(func(s *config.Settings) { change(&s.Tools) })
		},
	})
}

// leaveDocuments gives a project's folders of documents to its heir, or with none removes them.
func (c *Core) leaveDocuments(project, heir string) error {
	err := c.BuiltIn.Extras.LeaveProject(project, heir)
	c.chores.Go(func() {
		if err := c.BuiltIn.Extras.Prune(c.Context); err != nil {
			slog.Warn("take a project's documents out of the index", "error", err)
		}
	})
	return err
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
