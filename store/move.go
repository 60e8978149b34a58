package store

import "reins/store/fulltext"

// MoveThread gives a thread to another project, in every table that knows its project. Its own rules end.
func (s *Store) MoveThread(id, project string) error {
	return s.write(true, func(t *tx) {
		t.exec(`INSERT OR IGNORE INTO joined_projects SELECT ?2, project FROM threads WHERE id = ?1
			UNION SELECT ?2, former FROM joined_projects JOIN threads USING (project) WHERE id = ?1`, id, project)
		t.exec("DELETE FROM rules WHERE thread = ?", id)
		t.exec("UPDATE threads SET project = ?2, data = json_set(data, '$.project', ?2) WHERE id = ?1", id, project)
		t.exec("UPDATE receipts SET project = ?2 WHERE thread = ?1", id, project)
		t.exec("UPDATE spending SET project = ?2 WHERE thread = ?1", id, project)
		t.exec("UPDATE races SET project = ?2 WHERE id = (SELECT race FROM race_threads WHERE thread = ?1)", id, project)
		s.announceUsage()
		t.exec(`INSERT INTO save_call SELECT item, thread, ?2, backend, kind, outcome, title, paths
			FROM calls JOIN call_groups ON id = call_group WHERE thread = ?1`, id, project)
	})
}

// placeScopes narrows the index to a thread or else a project, if either is named. Items are not indexed again when they move.
func (s *Store) placeScopes(threadID, project string) ([]string, error) {
	if threadID != "" {
		return []string{threadID}, nil
	} else if project == "" {
		return nil, nil
	}
	former, err := all[string](s, "SELECT json_quote(former) FROM joined_projects WHERE project = ?", project)
	return []string{fulltext.AnyOf(append(former, project)...)}, err
}
