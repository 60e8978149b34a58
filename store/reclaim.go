package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const (
	// reclaimGrace is how long Close waits for a reclaim. What is left then is taken up by the next Open.
	reclaimGrace = 3 * time.Second
	// checkpointRetry is how often a reader that holds on to the log, such as an export, is waited for.
	checkpointRetry = 200 * time.Millisecond
)

// forgetTitles takes the titles of deleted threads, a JSON list of ids, out of the rows that outlive them.
const forgetTitles = "UPDATE sources SET data = json_remove(data, '$.title') WHERE thread IN (SELECT value FROM json_each(?1)) AND thread NOT IN (SELECT id FROM threads)"

// reclaimer runs one reclaim at a time, and one more for all that were asked for meanwhile.
type reclaimer struct {
	ctx    context.Context
	cancel context.CancelFunc
	turn   sync.Mutex
	runs   sync.WaitGroup

	mu              sync.Mutex
	waiting, closed bool
}

// reclaimSoon has the space and the words of deleted rows taken out of the files, in the background.
func (s *Store) reclaimSoon() {
	r := &s.reclaimer
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting || r.closed {
		return
	}
	r.waiting = true
	r.runs.Go(func() {
		r.turn.Lock()
		defer r.turn.Unlock()
		r.mu.Lock()
		r.waiting = false
		r.mu.Unlock()
		if err := s.reclaim(r.ctx); err != nil && r.ctx.Err() == nil {
			slog.Warn("reclaim what was deleted", "error", err)
		}
	})
}

func (r *reclaimer) close() {
	r.mu.Lock()
	r.closed = true
	r.mu.Unlock()
	if r.cancel != nil {
		defer time.AfterFunc(reclaimGrace, r.cancel).Stop()
		r.runs.Wait()
	}
}

// reclaim shrinks the files first, since the rest needs room on the disk.
func (s *Store) reclaim(ctx context.Context) error {
	deleted, err := first[struct {
		Last int64
		IDs  []string
	}](s, "SELECT json_object('Last', max(number), 'IDs', json_group_array(id)) FROM deletions WHERE NOT unfinished")
	if err != nil {
		return err
	}
	steps := []func(context.Context) error{s.wipeGaps}
	if deleted.Last != 0 {
		steps = []func(context.Context) error{
			s.rewriteIndex,
			func(context.Context) error {
				return s.write(false, func(t *tx) { t.exec(forgetTitles, t.json(deleted.IDs)) })
			},
			s.wipeGaps,
			func(ctx context.Context) error { return s.eraseFromBackups(ctx, deleted.IDs) },
			func(context.Context) error {
				return s.write(false, func(t *tx) { t.exec("DELETE FROM deletions WHERE number <= ? AND NOT unfinished", deleted.Last) })
			},
		}
	}
	err = s.shrink(ctx)
	for _, step := range steps {
		if err == nil {
			err = step(ctx)
		}
	}
	return errors.Join(err, s.shrink(ctx))
}

// rewriteIndex merges the search index into one segment, the only way in which it drops the words of deleted rows.
// A negative count of pages begins such a merge, unless one is under way, which may have copied those words already.
func (s *Store) rewriteIndex(ctx context.Context) error {
	merge := func(t *tx, pages int) bool {
		return t.changed("INSERT INTO search (search, rank) VALUES ('merge', ?)", pages) > 1
	}
	begun := false
	return s.inSlices(ctx, func(t *tx) bool {
		if merge(t, 8) {
			return true
		} else if begun {
			return false
		}
		begun = true
		return merge(t, -8)
	})
}

// shrink gives free pages back to the file system, and empties the log, which holds earlier states of pages.
func (s *Store) shrink(ctx context.Context) error {
	err := s.inSlices(ctx, func(t *tx) bool {
		free := t.number("PRAGMA freelist_count")
		t.giveBackPages()
		return t.number("PRAGMA freelist_count") < free
	})
	for err == nil {
		var busy bool
		if busy, err = s.emptyLog(); !busy {
			break
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-time.After(checkpointRetry):
		}
	}
	return err
}

// giveBackPages takes some free pages, if there are any, off the file.
func (t *tx) giveBackPages() {
	if t.err == nil {
		t.err = t.store.scriptLocked("PRAGMA incremental_vacuum(64)")
	}
}

// emptyLog hardly waits for readers, since every write waits with it.
func (s *Store) emptyLog() (busy bool, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	const wait = "PRAGMA busy_timeout = %d"
	var pages int
	err = errors.Join(
		s.scriptLocked(fmt.Sprintf(wait, sliceTime.Milliseconds())),
		s.writer.QueryRowContext(context.Background(), "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &pages, &pages),
		s.scriptLocked(fmt.Sprintf(wait, busyMillis)))
	return busy, err
}
