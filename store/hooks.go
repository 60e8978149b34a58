package store

// AllowedHooks returns the hashes of the commit and push hooks that the user has allowed in a project.
func (s *Store) AllowedHooks(project string) ([]string, error) {
	return all[string](s, "SELECT json_quote(hash) FROM allowed_hooks WHERE project = ?", project)
}

func (s *Store) AllowHooks(project, hash string) error {
	return s.change("INSERT OR IGNORE INTO allowed_hooks VALUES (?, ?)", project, hash)
}

func (s *Store) ForgetHooks(project string) error {
	return s.change("DELETE FROM allowed_hooks WHERE project = ?", project)
}
