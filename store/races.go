package store

import (
	"strconv"

	"reins/thread"
)

// AddRace saves a new race, with the threads that will run in it and the prompts of each of its heats.
func (s *Store) AddRace(id, project string, race any, threads []string, prompts [][]thread.Message) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT INTO races VALUES (?, ?, 1, ?, ?)", id, project, t.json(race), t.json(prompts))
		t.exec("INSERT INTO race_threads SELECT value, ? FROM json_each(?)", id, t.json(threads))
	})
}

// SaveRace replaces a race, if it still exists.
func (s *Store) SaveRace(id string, running bool, race any) error {
	return s.write(true, func(t *tx) { t.exec("UPDATE races SET running = ?, data = ? WHERE id = ?", running, t.json(race), id) })
}

// DeleteRace leaves its threads.
func (s *Store) DeleteRace(id string) error {
	defer s.reclaimSoon()
	return s.change("DELETE FROM races WHERE id = ?", id)
}

// Race returns one race, or a ProblemNotFound.
func Race[Race any](s *Store, id string) (Race, error) {
	return one[Race](s, "race `"+id+"`", "SELECT json_set(data, '$.project', project) FROM races WHERE id = ?", id)
}

// Races returns a page of races, newest first, with the number of their runs in place of those.
func Races[Brief any](s *Store, skip, limit int) ([]Brief, error) {
	return all[Brief](s, `SELECT json_set(json_remove(data, '$.heats'), '$.project', project, '$.runs', (SELECT count(*) FROM race_threads WHERE race = id))
		FROM races ORDER BY rowid DESC LIMIT ? OFFSET ?`, limit, skip)
}

// RunningRaces returns the ids of those that have not ended.
func (s *Store) RunningRaces() ([]string, error) {
	return all[string](s, "SELECT json_quote(id) FROM races WHERE running")
}

// RacePrompts returns the prompts of one heat.
func (s *Store) RacePrompts(id string, heat int) ([]thread.Message, error) {
	return one[[]thread.Message](s, "race `"+id+"`", "SELECT prompts -> ? FROM races WHERE id = ?", "$["+strconv.Itoa(heat)+"]", id)
}

// RaceOf returns the id of the race that a thread runs in, or "".
func (s *Store) RaceOf(threadID string) (string, error) {
	return first[string](s, "SELECT json_quote(race) FROM race_threads WHERE thread = ?", threadID)
}
