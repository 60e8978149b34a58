package core

import (
	"cmp"
	"context"

	"reins/app/api"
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
	fresh, first, err := c.handoffs(env).Continuation(old.Thread, old.State.Checklist, window)
	if err != nil {
		return thread.Thread{}, err
	}
	fresh.ID = id
	return c.Engine.Add(fresh, first)
}

func (c *Core) brief(briefing engine.Briefing) (string, bool, error) {
	return c.handoffs(briefing.Env).Brief(briefing)
}

func (c *Core) handoffs(env []string) handoff.Source {
	return handoff.Source{Store: c.Store, Redactor: c.redactor(env), Label: c.label}
}

// label is an agent's name as users know it, if it is still set up.
func (c *Core) label(name string) string {
	if backend, err := c.Agents.Backend(name); err == nil {
		return backend.Traits().Label
	}
	return name
}

// Handoff returns what would go ahead of a message with those settings.
func (c *Core) Handoff(ctx context.Context, p api.HandoffParams) (preview api.HandoffPreview, err error) {
	b, err := c.Engine.Briefing(p.Thread, p.Settings.Backend)
	if err != nil {
		return preview, err
	}
	b.Env = c.Environ.For(p.Thread, nil)
	b.Window = c.window(ctx, b.Env, p.Settings, b.Window)
	source := c.handoffs(b.Env)
	if preview.Text, preview.Goes, err = source.Brief(b); err != nil {
		return preview, err
	}
	preview.Edited, preview.Resumes = b.Edit != nil, !b.Fresh
	preview.Covers, err = source.Covers(b)
	return preview, err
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
