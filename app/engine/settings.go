package engine

import (
	"context"
	"slices"
	"strings"

	"reins/thread"
)

// Check refuses settings that no thread can take.
func (e *Engine) Check(settings thread.Settings) error {
	backend, err := e.config.Backend(settings.Backend)
	if err != nil {
		return err
	}
	if traits := backend.Traits(); !slices.Contains(traits.Modes, settings.Mode) {
		modes := make([]string, len(traits.Modes))
		for i, mode := range traits.Modes {
			modes[i] = string(mode)
		}
		return thread.Invalidf("%s has no mode `%s`.", traits.Label, settings.Mode).WithRemedy("Choose one of %s.", strings.Join(modes, ", "))
	} else if settings.Profile != "" && !traits.BuiltIn {
		return thread.Invalidf("%s takes no profile.", traits.Label).WithRemedy("Leave it out, or choose the built-in agent.")
	}
	return nil
}

// modeFor is the mode that the thread takes to an agent. An agent's only mode was chosen for that agent alone.
func (r *runner) modeFor(backend string) thread.Mode {
	current := r.thread.Settings
	if backend != current.Backend {
		if from, err := r.config.Backend(current.Backend); err == nil && len(from.Traits().Modes) == 1 {
			return thread.ModeAsk
		}
	}
	return current.Mode
}

// checkSwitch refuses another agent while the live session is still needed.
func (r *runner) checkSwitch(backend string) error {
	if s := r.session; s != nil && s.name() != backend && s.occupied() {
		return s.stillNeeded("another agent cannot take over")
	}
	return nil
}

// adopt makes checked settings the thread's. Sessions change only when a message departs.
func (r *runner) adopt(settings thread.Settings) {
	before := r.thread.Settings
	r.thread.Settings = settings
	r.rejudge()
	if settings.Mode != before.Mode && r.run != nil {
		// The policy holds the new mode already; the harness need only follow for its own prompts.
		r.inTurn(func(ctx context.Context, s *session) error { return s.SetMode(ctx, settings.Mode) }, func(error) {})
	}
}

// ReplaceSettings changes a thread's settings if they are still from and no turn runs.
// It takes no request from the agent that made it, and raises no mode over a background task.
func (e *Engine) ReplaceSettings(id string, from, to thread.Settings) error {
	return e.with(id, func(r *runner) error {
		needed := len(r.state.Requests) > 0 && from.Backend != to.Backend || len(r.state.Tasks) > 0 && to.Mode.Exceeds(from.Mode)
		if r.thread.Settings == from && r.run == nil && !needed {
			r.adopt(to)
		}
		return nil
	})
}

// settingsOn returns the thread's settings, on the agent and model of the given ones if it has another agent by now.
func (r *runner) settingsOn(agent thread.Settings) thread.Settings {
	settings := r.thread.Settings
	if settings.Backend != agent.Backend {
		settings.Backend, settings.Model, settings.Effort, settings.Profile = agent.Backend, agent.Model, agent.Effort, agent.Profile
	}
	return settings
}
