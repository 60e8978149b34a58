package core

import (
	"errors"

	"reins/app/api"
	"reins/thread"
)

// RemoveProject deletes a project with its threads. Its folder is left alone.
func (c *Core) RemoveProject(id string) error {
	if _, err := c.Store.Project(id); err != nil { // Features name folders after the id.
		return err
	}
	if err := c.Vacating(id, "", func() error { return c.Engine.DeleteProject(id) }); err != nil {
		return err
	}
	return c.projectGone(id, "")
}

// Relink moves a project, with its threads, to another folder. It returns the project that they are then in.
func (c *Core) Relink(id, path string) (thread.Project, error) {
	project, err := c.Projects.Relink(id, path, c.moveThread)
	if err != nil {
		return project, err
	}
	if project.ID != id {
		err = c.projectGone(id, project.ID)
	}
	return project, errors.Join(err, c.Worktrees.Relink(c.Context, id, project))
}

// projectGone has each feature give what it keeps for a project to the heir that the threads have joined, or with none delete it.
// A hook that fails keeps no other from running.
func (c *Core) projectGone(id, heir string) (err error) {
	c.Hub.PublishApp(api.AppChange{ProjectRemoved: id})
	for _, hook := range []func(id, heir string) error{
		c.Schedules.ProjectGone,
		c.leaveDocuments,
		c.leaveMemory,
		func(string, string) error { c.Terminals.CloseOrphans(); return nil },
		func(string, string) error { c.TidyAttachments(); return nil },
		func(string, string) error { c.Checkpoints.Reclaim(id); return nil },
	} {
		err = errors.Join(err, hook(id, heir))
	}
	return err
}
