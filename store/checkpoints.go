package store

import (
	"time"

	"reins/thread"
)

// HoldCheckpoints has a thread, if it still exists, refer to checkpoints at least until a time.
func (s *Store) HoldCheckpoints(threadID string, until int64, checkpoints ...thread.Checkpoint) error {
	return s.write(false, func(t *tx) {
		for _, checkpoint := range checkpoints {
			t.exec(`INSERT INTO checkpoint_holds SELECT id, ?, ? FROM threads WHERE id = ?
				ON CONFLICT DO UPDATE SET until = excluded.until WHERE until < excluded.until`, checkpoint, until, threadID)
		}
	})
}

// InheritCheckpoints has one thread hold and follow all that another does.
func (s *Store) InheritCheckpoints(from, to string) error {
	return s.write(false, func(t *tx) {
		t.exec(`INSERT INTO checkpoint_holds SELECT ?, checkpoint, until FROM checkpoint_holds WHERE thread = ?
			ON CONFLICT DO UPDATE SET until = max(until, excluded.until)`, to, from)
		t.exec("INSERT OR IGNORE INTO followed_files SELECT ?, path FROM followed_files WHERE thread = ?", to, from)
	})
}

// ThreadCheckpoints returns those that a thread refers to.
func (s *Store) ThreadCheckpoints(threadID string) ([]thread.Checkpoint, error) {
	return all[thread.Checkpoint](s, "SELECT json_quote(checkpoint) FROM checkpoint_holds WHERE thread = ? AND until > ?", threadID, time.Now().UnixMilli())
}

// ProjectCheckpoints returns, sorted, those that any thread of a project refers to.
func (s *Store) ProjectCheckpoints(project string) ([]thread.Checkpoint, error) {
	return all[thread.Checkpoint](s, `SELECT json_quote(checkpoint) FROM checkpoint_holds JOIN threads ON id = thread
		WHERE project = ? AND until > ? GROUP BY checkpoint ORDER BY checkpoint`, project, time.Now().UnixMilli())
}

// FollowFiles adds to the files that a thread's checkpoints save even if they are ignored.
func (s *Store) FollowFiles(threadID string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	return s.write(false, func(t *tx) {
		for _, path := range paths {
			t.exec("INSERT OR IGNORE INTO followed_files SELECT id, ? FROM threads WHERE id = ?", path, threadID)
		}
	})
}

func (s *Store) FollowedFiles(threadID string) ([]string, error) {
	return all[string](s, "SELECT json_quote(path) FROM followed_files WHERE thread = ?", threadID)
}
