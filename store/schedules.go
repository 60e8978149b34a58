package store

// Schedules returns what SaveSchedule was given, oldest first.
func Schedules[T any](s *Store) ([]T, error) {
	return all[T](s, "SELECT data FROM schedules ORDER BY rowid")
}

// SaveSchedule adds or replaces a schedule.
func (s *Store) SaveSchedule(id, project string, data any) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT INTO schedules VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET project = excluded.project, data = excluded.data", id, project, t.json(data))
	})
}

func (s *Store) DeleteSchedule(id string) error {
	return s.change("DELETE FROM schedules WHERE id = ?", id)
}
