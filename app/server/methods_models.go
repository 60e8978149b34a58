package server

import (
	"reins/app/api"
	"reins/backends"
)

func (s *server) addModelMethods(m map[string]method) {
	providers := s.BuiltIn.Providers
	env := s.Environ.User
	checked := func(err error) error {
		s.Agents.CheckBuiltIn(s.serving)
		return err
	}
	query(m, api.ProvidersList, slow, func(*request, api.None) (backends.ProviderOverview, error) {
		return providers.Overview(s.serving, env()), nil
	})
	query(m, api.ProvidersFind, slow, func(*request, api.None) ([]backends.Provider, error) {
		return providers.FindLocal(s.serving, env()), nil
	})
	query(m, api.ProviderTest, once|slow, func(_ *request, p backends.ProviderDraft) (backends.ProviderTrial, error) {
		return providers.Try(s.serving, env(), p)
	})
	command(m, api.ProviderSave, once|slow, func(_ *request, p backends.ProviderDraft) error {
		return checked(providers.Save(s.serving, p))
	})
	command(m, api.ProviderRemove, once|slow, func(_ *request, p api.ProviderRef) error {
		return checked(providers.Remove(s.serving, p.Provider))
	})
	command(m, api.ModelsPrefer, once|slow, func(_ *request, p api.PreferParams) error {
		return checked(providers.Prefer(p.DefaultModel, p.Fallbacks))
	})
}
