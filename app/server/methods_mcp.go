package server

import (
	"cmp"
	"os"

	"reins/app/api"
	"reins/backends"
)

func (s *server) addMCPMethods(m map[string]method) {
	servers := s.BuiltIn.Servers
	query(m, api.MCPList, slow, func(*request, api.None) ([]api.MCPGroup, error) { return s.listMCP() })
	command(m, api.MCPSave, once, func(_ *request, p api.MCPSaveParams) error { return servers.Save(p.Replaces, p.Name, p.Server) })
	query(m, api.MCPImport, once, func(_ *request, p api.MCPImportParams) ([]string, error) { return servers.Import(p.Text) })
	command(m, api.MCPRemove, once, func(_ *request, p api.MCPRef) error { return servers.Remove(p.Name) })
	command(m, api.MCPTest, once|slow, func(_ *request, p api.MCPRef) error {
		place := backends.Place{Env: s.BuiltIn.Providers.Scrub(s.Environ.User())}
		if p.Project == "" {
			home, _ := os.UserHomeDir()
			place.Dir = cmp.Or(home, os.TempDir())
			return servers.TestOwn(s.serving, place, p.Name)
		}
		project, err := s.Store.Project(p.Project)
		if err != nil {
			return err
		}
		trust, err := s.Projects.Trust(project)
		place.Dir, place.Trusted = project.Path, trust.Trusted
		return cmp.Or(err, servers.TestProjects(s.serving, place, p.Name))
	})
}

func (s *server) listMCP() ([]api.MCPGroup, error) {
	var own api.MCPGroup
	own.Servers, own.Problems = s.BuiltIn.Servers.Own()
	groups := []api.MCPGroup{own}
	projects, err := s.Store.Projects()
	for _, project := range projects {
		group := api.MCPGroup{Project: project.ID}
		group.Servers, group.Problems = s.BuiltIn.Servers.Projects(project.Path, func() bool {
			trust, err := s.Projects.Trust(project)
			return err == nil && trust.Trusted
		})
		if len(group.Servers)+len(group.Problems) > 0 {
			groups = append(groups, group)
		}
	}
	return groups, err
}
