package store

import "reins/thread"

// Rewinds returns a thread's rewinds, oldest first.
func Rewinds[Rewind any](s *Store, threadID string) ([]Rewind, error) {
	return all[Rewind](s, "SELECT data FROM rewinds WHERE thread = ? ORDER BY id", threadID)
}

// SaveRewind adds or replaces a rewind.
func (s *Store) SaveRewind(threadID string, id int64, pending bool, rewind any) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT OR REPLACE INTO rewinds VALUES (?, ?, ?, ?)", threadID, id, pending, t.json(rewind))
	})
}

// DeleteRewind forgets a rewind that changed nothing.
func (s *Store) DeleteRewind(threadID string, id int64) error {
	return s.change("DELETE FROM rewinds WHERE thread = ? AND id = ?", threadID, id)
}

// ThreadsBeingRewound returns the ids of the threads that have a pending rewind.
func (s *Store) ThreadsBeingRewound() ([]string, error) {
	return all[string](s, "SELECT DISTINCT json_quote(thread) FROM rewinds WHERE pending")
}

// PastTurn is a turn that a thread has, or has put aside.
type PastTurn struct {
	Turn thread.Turn `json:"turn"`
	Cut  bool        `json:"cut"`
}

// PastTurns returns every turn that a thread has ever had, in the order in which they began.
func (s *Store) PastTurns(threadID string) ([]PastTurn, error) {
	return all[PastTurn](s, `SELECT json_object('turn', json(data), 'cut', json(cut)) FROM (
		SELECT key, data, 'false' AS cut FROM turns WHERE thread = ?1 UNION ALL SELECT key, data, 'true' FROM cut_turns WHERE thread = ?1) ORDER BY key`, threadID)
}

// WritingCalls returns a thread's edit and shell calls that ended since a time, those put aside too. Edits are whole.
func (s *Store) WritingCalls(threadID string, since int64) ([]thread.Item, error) {
	return all[thread.Item](s, `SELECT json_remove(iif(items.data ->> 'clipped' AND items.data ->> '$.call.kind' = 'edit', `+itemBody+`, items.data), '$.raw', '$.call.input', '$.call.output')
		FROM items LEFT JOIN item_bodies ON item = id WHERE thread = ? AND kind = 'tool'
		AND max(items.data ->> 'at', ifnull(items.data ->> '$.timing.decidedAt', 0)) + ifnull(items.data ->> '$.call.durationMs', 0) >= ?
		AND items.data ->> '$.call.kind' IN ('edit', 'shell') AND items.data ->> '$.call.outcome' != 'denied'`, threadID, since)
}

// Neighbours returns the ids of the other threads that may have worked in a thread's workspace since a time.
func (s *Store) Neighbours(t thread.Thread, since int64) ([]string, error) {
	return all[string](s, `SELECT json_quote(id) FROM threads WHERE project = ? AND id != ? AND (updated_at >= ? OR prominent)
		AND data ->> 'workspace' = ?`, t.Project, t.ID, since, t.Workspace)
}
