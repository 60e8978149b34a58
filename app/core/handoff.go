package core

import (
	"cmp"
	"context"

	"reins/app/engine"
	"reins/app/handoff"
	"reins/thread"
)

// smallWindow is assumed for a model of the built-in harness whose window is not known, which is mostly a local one.
const smallWindow = 16_000

// Continue adds the thread id, which begins with a handoff from another.
func (c *Core) Continue(id, from string) (thread.Thread, error) {
	var old *thread.Snapshot
	// Taking a snapshot saves what is still streaming.
	if err := c.Engine.Subscribe(from, func(snapshot *thread.Snapshot) { old = snapshot }); err != nil {
		return thread.Thread{}, err
	}
	env := c.Environ.For(from, nil)
	window := c.window(c.Context, env, old.Thread.Settings, old.State.Context.Window)
	fresh, first, err := handoff.Continuation(c.Store, old.Thread, old.State.Checklist, window, c.redactor(env)())
	if err != nil {
		return thread.Thread{}, err
	}
	fresh.ID = id
	return c.Engine.Add(fresh, first)
}

func (c *Core) brief(briefing engine.Briefing) (string, bool, error) {
	return handoff.Brief(c.Store, briefing, c.redactor(briefing.Env))
}

func (c *Core) measure(ctx context.Context, departure *engine.Departure) error {
	departure.Window = c.window(ctx, departure.Options.Env, departure.Input.Settings, departure.Window)
	return nil
}

// window returns the tokens that a handoff may count on, or 0. What a session has reported may be of another model.
func (c *Core) window(ctx context.Context, env []string, settings thread.Settings, reported int64) int64 {
	if backend, err := c.Agents.Backend(settings.Backend); err != nil || !backend.Traits().BuiltIn {
		return reported
	}
	choice, _ := c.BuiltIn.Providers.Resolve(ctx, env, settings.Model) // The turn itself reports a model that cannot be had.
	return cmp.Or(min(choice.Window, reported), choice.Window, reported, smallWindow)
}
