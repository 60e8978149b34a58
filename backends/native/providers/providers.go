// Package providers knows the endpoints that the user has set up, their keys, and their models.
package providers

import (
	"context"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// Registry is safe for concurrent use. In its methods env is the environment of the turn, from which keys and addresses may come.
type Registry struct{}

// Choice is a model that is ready to be called.
type Choice struct {
	llm.Model
	Endpoint llm.Endpoint
	Account  thread.Account
	// Efforts are those that the model takes.
	Efforts []string
}

// Price returns the usage with its cost, or marked Unpriced. A cost that the provider gave is kept.
func (c Choice) Price(usage thread.Usage) thread.Usage { return usage }

// Resolve finds a model named "provider/model", or the default for "". It runs at every turn, so it is quick once it has
// answered. It fails with a problem: ProblemSignedOut where there is no provider or no key.
func (r *Registry) Resolve(ctx context.Context, env []string, name string) (Choice, error) {
	panic("not built yet")
}

// Small finds a cheap model at the provider of the named one, or else that one itself.
func (r *Registry) Small(ctx context.Context, env []string, name string) (Choice, error) {
	return r.Resolve(ctx, env, name)
}

// Offer lists the models and says who pays for the default. With no provider it fails with ProblemSignedOut.
func (r *Registry) Offer(ctx context.Context, env []string) (backends.Info, error) {
	return backends.Info{}, thread.Problemf(thread.ProblemSignedOut, "No model provider is set up.")
}

// Fallbacks names the models to try, in order, when the chosen one cannot answer.
func (r *Registry) Fallbacks() []string { return nil }

// Retries is how often a failed call is repeated.
func (r *Registry) Retries() int { return 2 }

// Keys returns every provider's key that env or this server holds. It runs at every turn.
func (r *Registry) Keys(env []string) []string { return nil }

// Scrub returns env without any provider's key.
func (r *Registry) Scrub(env []string) []string { return env }
