package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"reins/thread"
)

// tx is a write transaction. After a statement fails the rest are skipped, and the transaction fails.
type tx struct {
	store *Store
	err   error
}

func (t *tx) exec(query string, args ...any) {
	if t.err == nil {
		t.err = t.store.execLocked(query, args...)
	}
}

func (t *tx) json(value any) string {
	data, err := json.Marshal(value)
	t.err = errors.Join(t.err, err)
	return string(data)
}

// number runs a query for one integer.
func (t *tx) number(query string, args ...any) (n int64) {
	var statement *sql.Stmt
	if t.err == nil {
		statement, t.err = t.store.preparedLocked(query)
	}
	if t.err == nil {
		t.err = statement.QueryRow(args...).Scan(&n)
	}
	return n
}

// changed runs a statement and returns how many rows it changed, those of triggers and of the search index included.
func (t *tx) changed(query string, args ...any) int64 {
	before := t.number("SELECT total_changes()")
	t.exec(query, args...)
	return t.number("SELECT total_changes()") - before
}

func (s *Store) execLocked(query string, args ...any) error {
	statement, err := s.preparedLocked(query)
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

func (s *Store) preparedLocked(query string) (statement *sql.Stmt, err error) {
	if statement = s.writes[query]; statement == nil {
		if statement, err = s.writer.PrepareContext(context.Background(), query); err == nil {
			s.writes[query] = statement
		}
	}
	return statement, err
}

// scriptLocked runs SQL unprepared, as a pragma must be: it takes effect when it is compiled.
func (s *Store) scriptLocked(script string) error {
	_, err := s.writer.ExecContext(context.Background(), script)
	return err
}

// write runs a transaction. Any survives a crash of this process; a synced one also a loss of power.
func (s *Store) write(synced bool, statements func(*tx)) (err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	t := tx{store: s}
	if synced {
		t.err = s.scriptLocked("PRAGMA synchronous = FULL")
		defer func() { _ = s.scriptLocked("PRAGMA synchronous = NORMAL") }()
	}
	t.exec("BEGIN IMMEDIATE")
	statements(&t)
	t.exec("COMMIT")
	if t.err != nil {
		_ = s.execLocked("ROLLBACK") // SQLite may have rolled back already.
	}
	return nameFullDisk(t.err)
}

// nameFullDisk explains an error that comes from a lack of room, for the database or for its log's index.
func nameFullDisk(err error) error {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok && (cause.Code() == sqlite3.SQLITE_FULL || cause.Code() == sqlite3.SQLITE_IOERR_SHMSIZE) {
		return thread.Problemf(thread.ProblemInternal, "The disk that holds Reins' data folder is full.").WithRemedy("Free some space, then try again.")
	}
	return err
}

// change syncs one statement to disk.
func (s *Store) change(query string, args ...any) error {
	return s.write(true, func(t *tx) { t.exec(query, args...) })
}
