package store

import "reins/thread"

// Touch says when a thread last changed a file, which is named from its workspace down.
type Touch struct {
	Thread thread.Thread `json:"thread"`
	Path   string        `json:"path"`
	At     int64         `json:"at"`
}

// Touches returns those of some files by a project's threads that are not archived.
func (s *Store) Touches(project string, paths []string) ([]Touch, error) {
	return all[Touch](s, `SELECT json_object('thread', json(data), 'path', path, 'at', at) FROM touches CROSS JOIN threads ON id = thread
		WHERE path IN (SELECT value FROM json_each(?)) AND project = ? AND NOT archived ORDER BY path`, jsonList(paths), project)
}

// SaveTouches notes that a thread changed some files.
func (s *Store) SaveTouches(threadID string, paths []string, at int64) error {
	return s.write(false, func(t *tx) {
		t.exec("INSERT INTO touches SELECT ?1, value, ?2 FROM json_each(?3) WHERE true ON CONFLICT DO UPDATE SET at = max(at, ?2)", threadID, at, t.json(paths))
	})
}

// ForgetTouches drops those of all the threads in a workspace.
func (s *Store) ForgetTouches(workspace string) error {
	return s.change("DELETE FROM touches WHERE thread IN (SELECT id FROM threads WHERE data ->> '$.workspace' = ?)", workspace)
}
