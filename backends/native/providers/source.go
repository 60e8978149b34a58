package providers

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// source is a provider as one environment sees it.
type source struct {
	backends.Provider
	kind    backends.ProviderKind
	implied bool
	address *url.URL
	// The key is a saved one, or else envKey from the variable keyEnv, or there is none.
	saved          *savedKey
	keyEnv, envKey string
	// problem is why it cannot be called.
	problem error
}

// sources returns the providers that are set up, then those that env implies.
func (r *Registry) sources(env []string) (all []source) {
	providers := r.setUp.Load().Providers
	for _, provider := range providers {
		all = append(all, r.source(provider, env))
	}
	for _, kind := range kinds {
		if variable(env, kind.KeyEnv) != "" && !slices.ContainsFunc(providers, named(kind.Name)) {
			implied := r.source(backends.Provider{Name: kind.Name, Kind: kind.Name}, env)
			implied.implied = true
			all = append(all, implied)
		}
	}
	return all
}

func (r *Registry) source(p backends.Provider, env []string) source {
	saved, err := r.vault.entry(p.Name)
	s := newSource(p, saved, env)
	s.problem = cmp.Or(err, s.problem)
	return s
}

// newSource pairs a key with an address. A saved key goes only where it was entered for. A vendor's usual variable
// goes only to the vendor, or to the address beside it in the same environment. Any other must be named in the set-up.
func newSource(p backends.Provider, saved *savedKey, env []string) source {
	s := source{Provider: p, kind: kindOf(p.Kind), saved: saved, keyEnv: p.KeyEnv}
	typed := cmp.Or(p.BaseURL, s.kind.BaseURL)
	if saved == nil && s.kind.KeyEnv != "" {
		beside := variable(env, strings.TrimSuffix(s.kind.KeyEnv, "API_KEY")+"BASE_URL")
		if sameServer(p, typed, s.kind.BaseURL) || sameServer(p, typed, beside) {
			s.keyEnv = cmp.Or(s.keyEnv, s.kind.KeyEnv)
		}
		if p.BaseURL == "" && s.keyEnv == s.kind.KeyEnv && variable(env, s.keyEnv) != "" {
			typed = cmp.Or(beside, typed)
		}
	}
	if saved == nil {
		s.envKey = variable(env, s.keyEnv)
	}
	var err error
	if s.address, err = addressOf(p, typed); err != nil {
		s.address = &url.URL{}
	}
	s.problem = cmp.Or(err, s.keyProblem())
	return s
}

func (s source) keyProblem() error {
	switch {
	case s.saved != nil && s.saved.Origin != origin(s.address):
		return thread.Problemf(thread.ProblemSignedOut, "The key of `%s` was saved for `%s`, and its address has changed.", s.Name, s.saved.Origin).
			WithRemedy("Enter the key again in Settings, under Models.")
	case s.saved == nil && s.keyEnv != "" && s.envKey == "":
		return thread.Problemf(thread.ProblemSignedOut, "The provider `%s` has no key: `%s` is not set.", s.Name, s.keyEnv).
			WithRemedy("Set it, or enter a key in Settings, under Models.")
	case s.saved != nil || s.envKey != "":
		return fitForKey(s.address)
	}
	return nil
}

func (s source) fingerprint() string {
	if s.saved != nil {
		return s.saved.Fingerprint
	}
	return backends.Fingerprint(s.envKey)
}

func (s source) account() thread.Account {
	if s.fingerprint() == "" {
		return thread.Account{Label: s.Name}
	}
	return thread.Account{Label: "API key for " + s.Name, Address: s.fingerprint()}
}

// endpoint is the only way to a key, and may wait for the keyring.
func (r *Registry) endpoint(ctx context.Context, s source) (endpoint llm.Endpoint, err error) {
	if s.problem != nil {
		return endpoint, s.problem
	}
	endpoint = llm.Endpoint{BaseURL: s.address.String(), Key: s.envKey}
	if s.saved != nil {
		endpoint.Key, err = r.vault.reveal(ctx, s.Name, *s.saved)
	}
	return endpoint, err
}

func noProvider() error {
	return thread.Problemf(thread.ProblemSignedOut, "No model provider is set up.").
		WithRemedy("Add an API key or a local server in Settings, under Models, or set `ANTHROPIC_API_KEY` or `OPENAI_API_KEY`.")
}

// sourceNamed also explains a provider that is not there.
func (r *Registry) sourceNamed(env []string, name string) (source, error) {
	var names []string
	for _, s := range r.sources(env) {
		if s.Name == name {
			return s, s.problem
		}
		names = append(names, s.Name)
	}
	if kindOf(name).KeyEnv != "" {
		return source{}, source{Provider: backends.Provider{Name: name}, keyEnv: kindOf(name).KeyEnv}.keyProblem()
	} else if names == nil {
		return source{}, noProvider()
	}
	return source{}, thread.Problemf(thread.ProblemModel, "There is no provider `%s`.", name).
		WithRemedy("Choose a model of %s, or add the provider in Settings, under Models.", strings.Join(names, " or "))
}
