// Package core is the one place where the store, the backends, the engine and the features around it are wired together.
package core

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"reins/app/agents"
	"reins/app/api"
	"reins/app/attachments"
	"reins/app/budgets"
	"reins/app/checkpoints"
	"reins/app/config"
	"reins/app/delegate"
	"reins/app/dreams"
	"reins/app/engine"
	"reins/app/environ"
	"reins/app/goals"
	"reins/app/hub"
	"reins/app/imports"
	"reins/app/logs"
	"reins/app/overlap"
	"reins/app/projects"
	"reins/app/races"
	"reins/app/rewind"
	"reins/app/schedules"
	"reins/app/ship"
	"reins/app/slash"
	"reins/app/terminal"
	"reins/app/toolserver"
	"reins/app/tracing"
	"reins/app/workspace"
	"reins/app/worktrees"
	"reins/backends"
	"reins/backends/native"
	"reins/store"
	"reins/thread"
)

// Core is a running Reins, without a way to reach it.
type Core struct {
	Home        config.Home
	Settings    config.Settings
	Store       *store.Store
	Environ     *environ.Source
	BuiltIn     native.Backend
	Dreams      *dreams.Dreams
	Agents      *agents.Registry
	Projects    *projects.Projects
	Worktrees   *worktrees.Worktrees
	Attachments attachments.Shelf
	Checkpoints *checkpoints.Store
	Rewinder    *rewind.Rewinder
	Engine      *engine.Engine
	Schedules   *schedules.Schedules
	Imports     imports.Importer
	Goals       *goals.Goals
	Budgets     *budgets.Keeper
	Races       races.Races
	Commands    slash.Commands
	Terminals   *terminal.Terminals
	Files       workspace.Files
	Shipper     ship.Shipper
	Hub         hub.Hub

	// Context ends when the core closes.
	Context context.Context
	cancel  context.CancelFunc
	chores  sync.WaitGroup
	// keysSeen holds, in memory only, the providers' keys that were in an environment.
	keysSeen  sync.Map
	overlaps  *overlap.Watch
	delegates *delegate.Delegates
	tools     *toolserver.Server
	tracer    *tracing.Tracer
}

// Open starts on a data folder, of which the caller must be the only owner, and clears up after an earlier server.
func Open(home config.Home, tools *toolserver.Server) (_ *Core, err error) {
	c := &Core{Home: home, Environ: environ.New(home), tools: tools}
	if c.Settings, err = home.Settings(); err != nil {
		return nil, err
	}
	if c.BuiltIn, err = BuiltIn(home, c.Settings); err != nil {
		return nil, err
	}
	logs.Hide(c.knownKeys)
	kinds := Kinds(home, c.BuiltIn)
	c.Agents, err = agents.New(agents.Config{
		Kinds: kinds, Home: home, Settings: c.Settings, Environ: c.Environ,
		Changed: func(list []api.Agent) { c.Hub.PublishApp(api.AppChange{Agents: list}) },
	})
	if err != nil {
		return nil, err
	}
	var sweep sync.WaitGroup
	sweep.Go(c.Environ.Sweep)
	defer sweep.Wait()
	if c.Store, err = store.Open(home.Database()); err != nil {
		return nil, err
	}
	c.Store.UsageChanged = func() { c.Hub.PublishApp(api.AppChange{UsageChanged: true}) }
	c.Projects = &projects.Projects{
		Store:   c.Store,
		Env:     c.Environ.User,
		Changed: func(project thread.Project) { c.Hub.PublishApp(api.AppChange{Project: &project}) },
	}
	for _, kind := range kinds {
		c.Projects.Backends = append(c.Projects.Backends, kind.New(backends.Install{}))
	}
	c.openWorktrees()
	c.Shipper.Allowances = c.Store
	if err = c.openSchedules(); err != nil {
		return nil, errors.Join(err, c.Store.Close())
	}
	c.Attachments = attachments.Shelf{Dir: home.Attachments(), Store: c.Store}
	c.tracer = &tracing.Tracer{Store: c.Store, Env: c.Environ.User}
	c.Terminals = c.newTerminals()
	c.Commands.Probe = c.Agents.Probe
	c.Context, c.cancel = context.WithCancel(context.Background())
	c.BuiltIn.Providers.Changed = func() { c.Agents.CheckBuiltIn(c.Context) }
	c.openDreams()
	c.Checkpoints = checkpoints.New(home, c.Store, c.Environ.User)
	c.delegates = c.newDelegates()
	c.openGoalsAndBudgets()
	c.Engine = engine.New(c.engineConfig())
	c.delegates.Engine, c.Checkpoints.Engine = c.Engine, c.Engine
	if err := c.Engine.Recover(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.Rewinder = &rewind.Rewinder{Store: c.Store, Engine: c.Engine, Checkpoints: c.Checkpoints, Git: c.Git}
	if err := c.Rewinder.Recover(c.Context); err != nil {
		slog.Warn("mark the rewinds that were cut short", "error", err)
	}
	c.Imports = imports.Importer{
		Store: c.Store, Engine: c.Engine, Agents: c.Agents, Projects: c.Projects, Attachments: c.Attachments, Env: c.Environ.User,
		Changed: func(report api.ImportReport) { c.Hub.PublishApp(api.AppChange{Import: &report}) },
	}
	c.Dreams.Switch(c.Settings.Dreaming)
	c.TidyAttachments()
	c.Goals.Start(c.Context, c.Engine)
	c.chores.Go(func() { c.Schedules.Run(c.Context) })
	c.openRaces()
	return c, nil
}

// Close interrupts every turn and returns when every child is gone. No call into the core may follow or overlap it.
func (c *Core) Close() error {
	c.cancel()
	c.Dreams.Close()
	c.Imports.Wait()
	c.Races.Close()
	c.Engine.Close()
	c.Goals.Wait()
	c.Checkpoints.Close()
	c.Terminals.CloseAll()
	c.tracer.Close()
	c.chores.Wait()
	c.Environ.Sweep()
	return c.Store.Close()
}

// CheckAgents has the harnesses asked about themselves, in the background, unless that has been done.
func (c *Core) CheckAgents() { c.chores.Go(func() { c.Agents.CheckOnce(c.Context) }) }

// TidyAttachments deletes, in the background, the attachments that nothing refers to.
func (c *Core) TidyAttachments() {
	c.chores.Go(func() {
		if err := c.Attachments.Tidy(); err != nil {
			slog.Warn("delete unused attachments", "error", err)
		}
	})
}
