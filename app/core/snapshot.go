package core

import (
	"os"

	"reins/app/api"
	"reins/app/config"
	"reins/store"
)

const (
	mostProminent    = 200
	newestPerProject = 8
)

// Snapshot returns what the sidebar and the pickers show at first. Its size does not grow with the number of threads.
func (c *Core) Snapshot() (_ *api.AppSnapshot, err error) {
	snapshot := &api.AppSnapshot{Version: config.Version, Demo: os.Getenv("REINS_DEMO") == "1", Agents: c.Agents.List(), Import: c.Imports.Report()}
	snapshot.Home, _ = os.UserHomeDir() // Without one, paths show whole.
	update := c.Engine.Unsaved()
	if snapshot.Projects, err = c.Store.Projects(); err != nil {
		return nil, err
	}
	if snapshot.Threads, err = c.Store.ProminentThreads(mostProminent); err != nil {
		return nil, err
	}
	waiting, err := c.Store.WaitingThreads()
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, t := range snapshot.Threads {
		listed[t.ID] = true
	}
	for _, t := range waiting { // The inbox counts them, so newer threads must not crowd them out.
		if !listed[t.ID] {
			listed[t.ID], snapshot.Threads = true, append(snapshot.Threads, t)
		}
	}
	for _, project := range snapshot.Projects {
		newest, more, err := c.Store.Threads(store.ThreadFilter{Project: project.ID, Archived: new(false)}, newestPerProject)
		if err != nil {
			return nil, err
		}
		for _, t := range newest {
			if !listed[t.ID] {
				snapshot.Threads = append(snapshot.Threads, t)
			}
		}
		if more != "" {
			snapshot.ProjectsWithMore = append(snapshot.ProjectsWithMore, project.ID)
		}
	}
	update(snapshot.Threads)
	return snapshot, nil
}
