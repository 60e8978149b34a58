package core

import (
	"log/slog"

	"reins/app/config"
	"reins/backends"
	"reins/backends/native/extras"
	"reins/backends/native/providers"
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
