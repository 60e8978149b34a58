package store

import (
	"errors"

	"reins/thread"
)

// Projects returns every project, oldest first.
func (s *Store) Projects() ([]thread.Project, error) {
	return all[thread.Project](s, "SELECT data FROM projects ORDER BY rowid")
}

// Project returns one project, or a ProblemNotFound.
func (s *Store) Project(id string) (thread.Project, error) {
	return one[thread.Project](s, "project `"+id+"`", "SELECT data FROM projects WHERE id = ?", id)
}

// SaveProject adds or replaces a project.
func (s *Store) SaveProject(project thread.Project) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT INTO projects VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET path = excluded.path, data = excluded.data",
			project.ID, project.Path, t.json(project))
	})
}

// DeleteProject deletes a project with its threads and grants.
func (s *Store) DeleteProject(id string) error {
	return errors.Join(s.change("DELETE FROM projects WHERE id = ?", id), s.reclaim())
}

const selectGrants = "SELECT json_object('id', id, 'project', project, 'thread', thread, 'kind', kind, 'pattern', pattern, 'outside', json(iif(outside, 'true', 'false'))) FROM grants "

// Grants returns the grants of a project and of all its threads.
func (s *Store) Grants(project string) ([]thread.Grant, error) {
	return all[thread.Grant](s, selectGrants+"WHERE project = ? ORDER BY id", project)
}

// GrantsFor returns the grants that hold in a thread.
func (s *Store) GrantsFor(t thread.Thread) ([]thread.Grant, error) {
	return all[thread.Grant](s, selectGrants+"WHERE project = ? AND thread IN ('', ?)", t.Project, t.ID)
}

// AddGrants stores those that are new.
func (s *Store) AddGrants(grants []thread.Grant) error {
	return s.write(true, func(t *tx) {
		for _, grant := range grants {
			t.exec("INSERT OR IGNORE INTO grants (project, thread, kind, pattern, outside) VALUES (?, ?, ?, ?, ?)", grant.Project, grant.Thread, grant.Kind, grant.Pattern, grant.Outside)
		}
	})
}

// DeleteGrant forgets a grant.
func (s *Store) DeleteGrant(id int64) error {
	return s.change("DELETE FROM grants WHERE id = ?", id)
}
