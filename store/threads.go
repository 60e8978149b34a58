package store

import (
	"fmt"
	"math"
	"strings"

	"reins/thread"
)

// Thread returns one thread, or a ProblemNotFound.
func (s *Store) Thread(id string) (thread.Thread, error) {
	return one[thread.Thread](s, "thread `"+id+"`", "SELECT data FROM threads WHERE id = ?", id)
}

// ProminentThreads returns the newest threads that are busy, unread or pinned.
func (s *Store) ProminentThreads(limit int) ([]thread.Thread, error) {
	return all[thread.Thread](s, "SELECT data FROM threads WHERE prominent AND NOT archived ORDER BY updated_at DESC LIMIT ?", limit)
}

// ThreadFilter picks threads. Empty fields match all.
type ThreadFilter struct {
	Project string
	// Title is plain text that the title must contain, in any case.
	Title    string
	Archived *bool
	// Cursor continues a listing.
	Cursor string
}

// Threads returns up to limit threads, newest first, and the cursor for the rest, if there is more.
func (s *Store) Threads(filter ThreadFilter, limit int) (threads []thread.Thread, next string, err error) {
	before, beforeID := int64(math.MaxInt64), ""
	if filter.Cursor != "" {
		if _, err := fmt.Sscanf(filter.Cursor, "%d %s", &before, &beforeID); err != nil {
			return nil, "", thread.Invalidf("`%s` is not a cursor from an earlier page.", filter.Cursor)
		}
	}
	query, args := "SELECT data FROM threads WHERE (updated_at, id) < (?, ?)", []any{before, beforeID}
	if filter.Project != "" {
		query, args = query+" AND project = ?", append(args, filter.Project)
	}
	if filter.Archived != nil {
		query, args = query+" AND archived = ?", append(args, *filter.Archived)
	}
	if filter.Title != "" {
		query, args = query+" AND instr(title_key, ?)", append(args, strings.ToLower(filter.Title))
	}
	threads, err = all[thread.Thread](s, query+" ORDER BY updated_at DESC, id DESC LIMIT ?", append(args, limit+1)...)
	if len(threads) > limit {
		last := threads[limit-1]
		return threads[:limit], fmt.Sprintf("%d %s", last.UpdatedAt, last.ID), err
	}
	return threads, "", err
}
