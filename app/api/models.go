package api

import "reins/backends"

var (
	// ProvidersList says how the built-in harness's models are set up. No reply holds a key.
	ProvidersList = method[None, backends.ProviderOverview]("providers.list")
	// ProvidersFind looks for model servers on this machine that are not set up yet.
	ProvidersFind = method[None, []backends.Provider]("providers.find")
	// ProviderSave adds a provider, or changes the one with that name.
	ProviderSave = method[backends.ProviderDraft, None]("provider.save")
	// ProviderTest has a model of the provider say one line. It saves nothing.
	ProviderTest = method[backends.ProviderDraft, backends.ProviderTrial]("provider.test")
	// ProviderRemove removes a provider with its saved key.
	ProviderRemove = method[ProviderRef, None]("provider.remove")
	// ModelsPrefer sets the default model and the fallbacks.
	ModelsPrefer = method[PreferParams, None]("models.prefer")
)

// ProviderRef names a provider.
type ProviderRef struct {
	Provider string `json:"provider"`
}

// PreferParams name models as "provider/model".
type PreferParams struct {
	DefaultModel string   `json:"defaultModel,omitempty"`
	Fallbacks    []string `json:"fallbacks,omitempty"`
}
