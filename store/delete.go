package store

import (
	"context"
	"log/slog"
	"time"
)

// Long work is done in transactions of about sliceTime, between which other writers have their turn.
const (
	sliceTime = 10 * time.Millisecond
	sliceRest = 2 * time.Millisecond
)

// DeleteThread deletes a thread with all that belongs to it. Once it has begun, a crash only puts off the rest until the next Open.
func (s *Store) DeleteThread(id string) error {
	defer s.reclaimSoon()
	return s.deleteThreads("id = ?", id)
}

// DeleteProject deletes a project with its threads and rules.
func (s *Store) DeleteProject(id string) error {
	defer s.reclaimSoon()
	if err := s.deleteThreads("project = ?", id); err != nil {
		return err
	}
	return s.write(true, func(t *tx) {
		t.exec("INSERT INTO deletions SELECT NULL, id, 0 FROM threads WHERE project = ?1 UNION ALL SELECT NULL, ?1, 0", id)
		t.exec("DELETE FROM projects WHERE id = ?", id)
	})
}

func (s *Store) deleteThreads(condition, argument string) error {
	if err := s.change("INSERT INTO deletions SELECT NULL, id, 1 FROM threads WHERE "+condition, argument); err != nil {
		return err
	}
	return s.finishDeletions(condition, argument)
}

// resumeDeletions takes up what the last server left undone. If it cannot, as on a full disk, the rest can still be read.
func (s *Store) resumeDeletions() {
	if left, _ := first[bool](s, "SELECT 'true' FROM deletions LIMIT 1"); left {
		if err := s.finishDeletions("true"); err != nil {
			slog.Warn("finish deleting threads", "error", err)
		}
		s.reclaimSoon()
	}
}

// finishDeletions deletes the rows of those threads whose deletion has begun and that meet a condition.
func (s *Store) finishDeletions(condition string, args ...any) error {
	ids, err := all[string](s, "SELECT json_quote(id) FROM threads WHERE id IN (SELECT id FROM deletions WHERE unfinished) AND "+condition, args...)
	if err != nil || len(ids) == 0 {
		return err
	}
	return s.inSlices(context.Background(), func(t *tx) bool {
		id := ids[0]
		if t.changed("DELETE FROM items WHERE id IN (SELECT id FROM items WHERE thread = ? ORDER BY seq DESC LIMIT 16)", id) > 0 ||
			t.changed("DELETE FROM journal WHERE rowid IN (SELECT rowid FROM journal WHERE thread = ? ORDER BY position DESC LIMIT 16)", id) > 0 {
			return true
		}
		t.exec("DELETE FROM threads WHERE id = ?", id)
		t.exec("DELETE FROM deletions WHERE id = ? AND unfinished", id)
		t.exec("INSERT INTO deletions VALUES (NULL, ?, 0)", id)
		ids = ids[1:]
		return len(ids) > 0
	})
}

// inSlices repeats a step for as long as it reports that there is more to do.
func (s *Store) inSlices(ctx context.Context, step func(*tx) (more bool)) error {
	for more := true; ctx.Err() == nil; time.Sleep(sliceRest) {
		err := s.write(false, func(t *tx) {
			for end := time.Now().Add(sliceTime); t.err == nil; {
				if more = step(t); !more || time.Now().After(end) {
					return
				}
			}
		})
		if err != nil || !more {
			return err
		}
	}
	return ctx.Err()
}
