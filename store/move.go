package store

// MoveThread gives a thread to another project, in every table and index that knows its project. Its grants end.
func (s *Store) MoveThread(id, project string) error {
	return s.write(true, func(t *tx) {
		t.exec("DELETE FROM grants WHERE thread = ?1 AND project = (SELECT project FROM threads WHERE id = ?1)", id)
		t.exec("UPDATE threads SET project = ?2, data = json_set(data, '$.project', ?2) WHERE id = ?1", id, project)
		t.exec("UPDATE receipts SET project = ?2 WHERE thread = ?1", id, project)
		t.exec("INSERT INTO save_call SELECT * FROM item_calls WHERE thread = ?", id)
		t.exec(`INSERT OR REPLACE INTO search (rowid, tokens)
			SELECT id, item_tokens(iif(items.data ->> 'clipped', item_bodies.data, items.data), ?1, ?2)
			FROM items LEFT JOIN item_bodies ON item = id WHERE thread = ?1 AND NOT open ORDER BY id`, id, project)
	})
}
