package server

import (
	"context"

	"reins/app/api"
	"reins/app/config"
	"reins/backends"
)

func (s *server) addExtraToolMethods(m map[string]method) {
	extras := s.BuiltIn.Extras
	env := s.Environ.User
	query(m, api.ToolsGet, slow, func(*request, api.None) (backends.ToolOverview, error) { return extras.Overview(env()), nil })
	command(m, api.ToolsSetSearch, once|slow, func(_ *request, p api.SetSearchParams) error { return extras.SetSearch(s.serving, p.Search, p.Key) })
	command(m, api.ToolsSetImages, once|slow, func(_ *request, p backends.ImageSetUp) error { return extras.SetImages(s.serving, env(), p) })
	command(m, api.ToolsAddFolder, once|slow, func(_ *request, p backends.DocumentFolder) (err error) {
		if p.Path, err = config.ExpandPath(p.Path); err == nil && p.Project != "" {
			_, err = s.Store.Project(p.Project)
		}
		if err != nil {
			return err
		}
		return extras.AddFolder(env(), p)
	})
	command(m, api.ToolsRemoveFolder, once|slow, func(_ *request, p backends.DocumentFolder) error { return extras.RemoveFolder(s.serving, p) })
	try := func(tool func(context.Context, []string, string) (backends.ToolTrial, error)) func(*request, api.TryToolParams) (backends.ToolTrial, error) {
		return func(_ *request, p api.TryToolParams) (backends.ToolTrial, error) {
			return tool(s.serving, env(), p.Text)
		}
	}
	query(m, api.ToolsTrySearch, once|slow, try(extras.TrySearch))
	query(m, api.ToolsTryImage, once|slow, try(extras.TryImage))
	query(m, api.ToolsTryDocuments, once|slow, try(extras.TryDocuments))
}
