package server

import (
	"reins/app/api"
	"reins/app/projects"
	"reins/thread"
)

func (s *server) addProjectMethods(m map[string]method) {
	query(m, api.ProjectAdd, once, func(_ *request, p api.PathParams) (thread.Project, error) { return s.Projects.Add(p.Path) })
	command(m, api.ProjectUpdate, once, func(_ *request, p api.ProjectUpdateParams) error { return s.Projects.Update(p) })
	query(m, api.ProjectRelink, once|slow, func(_ *request, p api.RelinkParams) (thread.Project, error) { return s.Relink(p.Project, p.Path) })
	command(m, api.ProjectRemove, once|slow, func(_ *request, p api.ProjectRef) error { return s.RemoveProject(p.Project) })
	query(m, api.ProjectTrust, slow, func(_ *request, p api.PlaceRef) (api.Trust, error) {
		project, dir, err := s.Place(p.Project, p.Thread)
		if err != nil {
			return api.Trust{}, err
		}
		return s.Projects.TrustIn(project, dir)
	})
	query(m, api.ProjectSetTrust, once, func(_ *request, p api.SetTrustParams) (api.Trust, error) {
		_, dir, err := s.Place(p.Project, p.Thread)
		if err != nil {
			return api.Trust{}, err
		}
		return s.Projects.SetTrust(p.Project, dir, p.Hash)
	})
	query(m, api.ProjectFiles, slow, func(_ *request, p api.FilesParams) ([]string, error) {
		_, dir, err := s.Place(p.Project, p.Thread)
		if err != nil {
			return nil, err
		}
		return append([]string{}, s.Files.Match(s.serving, dir, s.Environ.User(), p.Query)...), nil
	})
	query(m, api.ProjectPrompts, plain, func(_ *request, p api.ProjectRef) ([]string, error) { return s.Store.Prompts(p.Project) })
	query(m, api.FoldersList, slow, func(_ *request, p api.PathParams) (api.Folders, error) { return projects.ListFolders(p.Path) })
}
