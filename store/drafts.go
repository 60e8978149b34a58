package store

import (
	"time"

	"reins/thread"
)

// Draft returns the draft of a thread or a project; empty if there is none.
func (s *Store) Draft(owner string) (thread.Draft, error) {
	return first[thread.Draft](s, "SELECT data FROM drafts WHERE owner = ?", owner)
}

// SaveDraft replaces the draft of a thread or a project. A draft for one that is gone is let go.
func (s *Store) SaveDraft(owner string, draft thread.Draft) error {
	return s.write(true, func(t *tx) {
		t.exec("DELETE FROM drafts WHERE owner = ?", owner)
		if draft.Text != "" || len(draft.Attachments) > 0 || len(draft.Comments) > 0 {
			t.exec("INSERT INTO drafts SELECT id, ?2 FROM (SELECT id FROM threads WHERE id = ?1 UNION SELECT id FROM projects WHERE id = ?1)", owner, t.json(draft))
		}
	})
}

// Attachment returns an attachment's description, or a ProblemNotFound.
func (s *Store) Attachment(id string) (thread.Attachment, error) {
	return one[thread.Attachment](s, "attachment `"+id+"`", "SELECT data FROM attachments WHERE id = ?", id)
}

// SaveAttachment describes an attachment, and ties it to a thread unless threadID is empty.
func (s *Store) SaveAttachment(attachment thread.Attachment, threadID string) error {
	return s.write(true, func(t *tx) {
		t.exec("INSERT OR REPLACE INTO attachments VALUES (?, ?, ?, ?)", attachment.ID, threadID, time.Now().UnixMilli(), t.json(attachment))
	})
}

// UnusedAttachments returns the ids of those that no draft or fork holds and whose thread
// is gone, or that were uploaded before that time and never sent.
func (s *Store) UnusedAttachments(before time.Time) ([]string, error) {
	return all[string](s, `SELECT json_quote(id) FROM attachments
		WHERE iif(thread = '', created_at < ?, thread NOT IN (SELECT id FROM threads))
		AND id NOT IN (SELECT attachment FROM shared_attachments)
		AND NOT EXISTS (SELECT 1 FROM races WHERE running AND instr(prompts, attachments.id))
		AND NOT EXISTS (SELECT 1 FROM drafts WHERE instr(drafts.data, attachments.id))`, before.UnixMilli())
}

func (s *Store) DeleteAttachment(id string) error {
	defer s.reclaimSoon()
	return s.write(false, func(t *tx) { t.exec("DELETE FROM attachments WHERE id = ?", id) })
}
