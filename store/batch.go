package store

import (
	"strings"

	"reins/thread"
)

// Batch is a set of changes to one thread that are saved together or not at all.
type Batch struct {
	ThreadID string
	Thread   *thread.Thread
	Record   *Record
	Turns    []thread.Turn
	// Items are whole; the store keeps their large parts apart.
	Items   []thread.Item
	Dropped []int64
	Receipt *Receipt
	Intake  *Intake
	Limits  *thread.Limits
	Endings []Ending
	Shares  []Share
	Cut     *Cut
	// Synced is for what the user typed or decided.
	Synced bool
}

// Share makes an attachment last as long as the batch's thread or another does.
type Share struct{ Attachment, With string }

// Receipt notes a command that must not take effect twice.
type Receipt struct {
	ID string
	// Prompt is what the user typed, for the prompt history.
	Prompt string
}

func (s *Store) Save(batch Batch) error {
	id := batch.ThreadID
	defer s.keepPace()
	return s.write(batch.Synced, func(t *tx) {
		if batch.Thread != nil {
			t.saveThread(*batch.Thread)
		}
		if batch.Record != nil {
			t.exec("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", id, batch.Record.Unsettled, t.json(batch.Record))
		}
		for _, turn := range batch.Turns {
			t.exec(`INSERT INTO turns (thread, number, data, era) VALUES (?1, ?2, ?3, (SELECT ifnull(max(id), 0) FROM cuts WHERE thread = ?1))
				ON CONFLICT DO UPDATE SET data = excluded.data`, id, turn.Number, t.json(turn))
			t.saveSpending(id, turn)
		}
		for _, ending := range batch.Endings {
			t.exec("INSERT OR REPLACE INTO endings SELECT thread, key, ? FROM turns WHERE thread = ? AND number = ?", t.json(ending), id, ending.Turn)
		}
		for _, share := range batch.Shares {
			t.exec("INSERT OR IGNORE INTO shared_attachments SELECT ?, id FROM threads WHERE id IN (?, ?)", share.Attachment, id, share.With)
		}
		if batch.Cut != nil {
			t.cut(id, *batch.Cut)
		}
		if batch.Limits != nil {
			t.saveLimits(*batch.Limits)
		}
		for _, seq := range batch.Dropped {
			t.exec("DELETE FROM items WHERE thread = ? AND seq = ?", id, seq)
		}
		for _, item := range batch.Items {
			t.saveItem(id, item)
		}
		t.indexItems(id, batch.Items)
		t.saveSources(batch)
		if batch.Receipt != nil {
			t.exec("INSERT INTO receipts SELECT ?, project, id, ? FROM threads WHERE id = ?", batch.Receipt.ID, batch.Receipt.Prompt, id)
		}
	})
}

func (t *tx) saveThread(row thread.Thread) {
	busy := row.Status == thread.StatusWorking || row.Status == thread.StatusWaiting || row.Tasks > 0
	t.exec(`INSERT INTO threads VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET title_key = excluded.title_key,
		updated_at = excluded.updated_at, archived = excluded.archived, prominent = excluded.prominent, data = excluded.data`,
		row.ID, row.Project, strings.ToLower(row.Title), row.UpdatedAt, row.Archived, busy || row.Unread || row.Pinned, t.json(row))
}

// firstID returns the lowest id that an item made in that second can have. Ids are in order of time, not of arrival.
func firstID(at int64) int64 { return min(max(at/1000, 4096), 1<<32) << 20 }

func (t *tx) saveItem(threadID string, item thread.Item) {
	brief := item.Brief()
	t.exec(`INSERT INTO items (id, thread, seq, turn, parent, kind, folds, open, data)
		VALUES ((SELECT coalesce(max(id) + 1, ?1) FROM items WHERE id >= ?1 AND id < ?1 + 1048576), ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (thread, seq) DO UPDATE SET kind = excluded.kind, folds = excluded.folds, open = excluded.open, data = excluded.data`,
		firstID(item.At), threadID, item.Seq, item.Turn, item.Parent, item.Kind, item.Folds, item.Open(), t.json(brief))
	if item.Call != nil && !item.Copied {
		t.exec("INSERT INTO save_call SELECT * FROM item_calls WHERE item = (SELECT id FROM items WHERE thread = ? AND seq = ?)", threadID, item.Seq)
	}
	if brief.Clipped {
		data, packed := deflated(t.json(item))
		t.exec("INSERT OR REPLACE INTO item_bodies SELECT id, ?, ? FROM items WHERE thread = ? AND seq = ?", data, packed, threadID, item.Seq)
	}
}

// HasReceipt reports whether the command with that id has taken effect.
func (s *Store) HasReceipt(id string) (bool, error) {
	return first[bool](s, "SELECT 'true' FROM receipts WHERE id = ?", id)
}

// Prompts returns the distinct texts among what the user last sent in a project, newest first.
func (s *Store) Prompts(project string) ([]string, error) {
	return all[string](s, `SELECT json_quote(prompt) FROM (SELECT rowid AS n, prompt FROM receipts WHERE project = ? ORDER BY n DESC LIMIT 100)
		WHERE prompt != '' AND length(prompt) <= 20000 GROUP BY prompt ORDER BY max(n) DESC`, project)
}
