package store

// MoveThread gives a thread to another project, in every table and index that knows its project. Its own rules end.
func (s *Store) MoveThread(id, project string) error {
	s.indexing.Lock() // Tokens that name the old project must not land after the move.
	defer s.indexing.Unlock()
	defer s.catchUpLocked()
	return s.write(true, func(t *tx) {
		t.exec("DELETE FROM rules WHERE thread = ?", id)
		t.exec("UPDATE threads SET project = ?2, data = json_set(data, '$.project', ?2) WHERE id = ?1", id, project)
		t.exec("UPDATE receipts SET project = ?2 WHERE thread = ?1", id, project)
		t.exec("UPDATE spending SET project = ?2 WHERE thread = ?1", id, project)
		t.exec("UPDATE races SET project = ?2 WHERE id = (SELECT race FROM race_threads WHERE thread = ?1)", id, project)
		s.announceUsage()
		t.exec(`INSERT INTO save_call SELECT item, thread, ?2, backend, kind, outcome, title, paths
			FROM calls JOIN call_groups ON id = call_group WHERE thread = ?1`, id, project)
		t.exec("UPDATE search_items SET pending = 1 WHERE item IN (SELECT id FROM items WHERE thread = ?)", id)
	})
}
