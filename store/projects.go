package store

import "reins/thread"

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
