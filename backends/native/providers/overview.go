package providers

import (
	"context"
	"time"

	"reins/backends"
	"reins/thread"
)

// overviewWaits is how long Settings waits to hear from the endpoints.
const overviewWaits = time.Second

// Overview says what is set up, and whether each provider answers. It calls no model.
func (r *Registry) Overview(ctx context.Context, env []string) backends.ProviderOverview {
	setUp := r.setUp.Load()
	overview := backends.ProviderOverview{Kinds: kinds, DefaultModel: setUp.DefaultModel, Fallbacks: setUp.Fallbacks}
	sources, deadline := r.sources(env), time.Now().Add(overviewWaits)
	for _, s := range sources {
		if s.problem == nil {
			list := r.list(s, false)
			go r.tellIfOther(list, list.models())
		}
	}
	for _, s := range sources {
		status := backends.ProviderStatus{Config: s.Provider, Implied: s.implied, Address: s.address.String(), KeyEnv: s.keyEnv, Account: s.account()}
		switch {
		case s.saved != nil && s.saved.Keyring != "":
			status.KeySource = backends.KeyInKeyring
		case s.saved != nil:
			status.KeySource = backends.KeyInFile
		case s.envKey != "":
			status.KeySource = backends.KeyInEnvironment
		}
		err := s.problem
		if err == nil {
			list := r.list(s, false)
			status.Checking = !list.await(ctx, time.Until(deadline))
			status.Models, err = len(s.offered(list.models())), s.trouble(list)
		}
		if err != nil {
			status.Problem = thread.AsProblem(err)
		}
		overview.Providers = append(overview.Providers, status)
	}
	return overview
}
