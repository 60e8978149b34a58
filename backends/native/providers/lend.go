package providers

import (
	"context"
	"net/url"

	"reins/backends"
	"reins/backends/native/llm"
	"reins/thread"
)

// searchKey names the search service's entry among the keys. No provider can have that name.
const searchKey = "web search"

// SaveSearchKey keeps the key for that address's server alone. With no key it checks that the saved one is for it.
func (r *Registry) SaveSearchKey(ctx context.Context, address *url.URL, key string) error {
	if key == "" {
		_, err := r.searchKeyFor(address)
		return err
	}
	saved, err := newKey(address, key)
	if err != nil {
		return err
	}
	return r.vault.save(ctx, searchKey, *saved)
}

// ForgetSearchKey removes it, if there is one.
func (r *Registry) ForgetSearchKey(ctx context.Context) error {
	return r.vault.replace(ctx, searchKey, nil)
}

// SearchKey may wait for the keyring.
func (r *Registry) SearchKey(ctx context.Context, address *url.URL) (string, error) {
	saved, err := r.searchKeyFor(address)
	if err != nil {
		return "", err
	}
	return r.vault.reveal(ctx, searchKey, *saved)
}

// SearchKeySource is empty where none is saved.
func (r *Registry) SearchKeySource() backends.KeySource {
	switch saved, _ := r.vault.entry(searchKey); { // Using the key tells of a damaged file.
	case saved == nil:
		return ""
	case saved.Keyring != "":
		return backends.KeyInKeyring
	}
	return backends.KeyInFile
}

func (r *Registry) searchKeyFor(address *url.URL) (*savedKey, error) {
	saved, err := r.vault.entry(searchKey)
	if err == nil && (saved == nil || saved.Origin != origin(address)) {
		err = thread.Problemf(thread.ProblemSignedOut, "No key is saved for `%s`.", origin(address)).WithRemedy("Enter one in Settings, under Tools.")
	}
	return saved, err
}

// ImageEndpoint finds where an image model named "provider/model" is served. It contacts nobody.
func (r *Registry) ImageEndpoint(ctx context.Context, env []string, name string) (endpoint llm.Endpoint, id string, err error) {
	s, id, err := r.locate(ctx, env, name)
	if err == nil && apiOf(s.Provider) == llm.Messages {
		err = thread.Invalidf("`%s` has no images API.", s.Name).WithRemedy("Choose a provider with one in OpenAI's style.")
	}
	if err == nil {
		endpoint, err = r.endpoint(ctx, s)
	}
	return endpoint, id, err
}
