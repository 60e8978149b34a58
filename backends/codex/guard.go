package codex

import (
	"context"
	"slices"

	"reins/thread"
)

// hook is a hook as Codex lists it.
type hook struct {
	Key, CurrentHash, TrustStatus, Source, Server, Tool string
	Enabled                                             bool
}

func (h hook) ours() bool { return h.Source == sessionFlags && h.Server == hookServer }

func (s *session) listHooks(ctx context.Context, scope object) (hooks []hook, err error) {
	folders, err := list[struct{ Hooks []hook }](ctx, s.client, "hooks/list", scope)
	for _, folder := range folders {
		hooks = append(hooks, folder.Hooks...)
	}
	return hooks, err
}

// trustedHooks gives the hook state that switches on our hooks and, in a trusted project, the project's.
func (s *session) trustedHooks(ctx context.Context) (object, error) {
	hooks, err := s.listHooks(ctx, object{"cwds": []string{s.place.Dir}})
	state := object{}
	for _, h := range hooks {
		if h.ours() {
			state[h.Key] = object{"trusted_hash": h.CurrentHash, "enabled": true}
		} else if h.Source == "project" && s.place.Trusted {
			state[h.Key] = object{"trusted_hash": h.CurrentHash}
		}
	}
	return state, err
}

// checkGuard asks whether the thread took our settings. Codex skips in silence
// a hook that it does not trust, and a managed configuration can overrule ours.
func (s *session) checkGuard(ctx context.Context) error {
	hooks, err := s.listHooks(ctx, object{"threadId": s.root.id})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(hooks, func(h hook) bool {
		return h.ours() && h.Tool == beforeTool && h.Enabled && h.TrustStatus == "trusted"
	}) {
		return unguarded("it did not load the hook")
	}
	type feature struct {
		Name    string
		Enabled bool
	}
	features, err := list[feature](ctx, s.client, "experimentalFeature/list", object{"threadId": s.root.id})
	if slices.Contains(features, feature{"unified_exec_tty", true}) {
		return unguarded("interactive terminals cannot be turned off")
	}
	return err
}

func unguarded(cause string) *thread.Problem {
	return thread.Problemf(thread.ProblemCrashed, "Codex would run tools without asking Reins: %s.", cause).
		WithRemedy("Update Codex and Reins. If your organization manages Codex, ask it to allow hooks.")
}
