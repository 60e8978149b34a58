// Package store keeps the record of every thread in SQLite.
package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"reins/thread"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path string

	readers *sql.DB
	// reads holds each query's *sql.Stmt.
	reads sync.Map

	writers *sql.DB
	// writing covers the writer and its statements.
	writing sync.Mutex
	writer  *sql.Conn
	writes  map[string]*sql.Stmt

	// indexDue is set while a timer waits to index what was saved.
	indexDue atomic.Bool
	// backlog is how many bytes of text were saved since indexing last began.
	backlog atomic.Int64
	// indexing is held from reading what is pending to writing its tokens. It is taken before writing.
	indexing sync.Mutex

	reclaimer reclaimer

	// UsageChanged, if set before the first save, hears that spending or limits have been saved.
	UsageChanged func()
	usageDue     atomic.Bool
}

// Open opens or creates the database at an absolute path and brings its schema up to date.
func Open(path string) (*Store, error) {
	if err := RefuseNewer(path); err != nil {
		return nil, err
	}
	s := &Store{path: path, writes: map[string]*sql.Stmt{}}
	s.reclaimer.ctx, s.reclaimer.cancel = context.WithCancel(context.Background())
	if err := s.open(path); err != nil {
		return nil, errors.Join(fmt.Errorf("open the database %s: %w", path, err), s.Close())
	}
	s.removeOldBackups()
	s.resumeDeletions()
	return s, nil
}

// busyMillis is how long a connection waits for another's lock.
const busyMillis = 5000

func source(path string) string {
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return fmt.Sprintf("%s?_pragma=busy_timeout(%d)", file.String(), busyMillis)
}

func (s *Store) open(path string) (err error) {
	if err = registerFunctions(); err != nil {
		return err
	}
	if s.writers, err = sql.Open("sqlite", source(path)+"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=journal_size_limit(8388608)"); err != nil {
		return err
	}
	if s.writer, err = s.writers.Conn(context.Background()); err != nil {
		return err
	}
	if err = s.migrate(); err != nil {
		return err
	}
	if s.readers, err = sql.Open("sqlite", source(path)+"&_pragma=query_only(1)"); err != nil {
		return err
	}
	s.readers.SetMaxOpenConns(4)
	s.readers.SetMaxIdleConns(4)
	return nil
}

// Close closes the database. Later calls on the store fail.
func (s *Store) Close() error {
	s.reclaimer.close()
	s.writing.Lock()
	defer s.writing.Unlock()
	var errs []error
	if s.readers != nil {
		errs = append(errs, s.readers.Close())
	}
	for query, statement := range s.writes {
		errs = append(errs, statement.Close())
		delete(s.writes, query)
	}
	if s.writer != nil {
		errs = append(errs, s.writer.Close())
	}
	if s.writers != nil {
		errs = append(errs, s.writers.Close())
	}
	return errors.Join(errs...)
}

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
	if cause, ok := errors.AsType[*sqlite.Error](t.err); ok && cause.Code() == sqlite3.SQLITE_FULL {
		return thread.Problemf(thread.ProblemInternal, "The disk that holds Reins' data folder is full.").WithRemedy("Free some space, then try again.")
	}
	return t.err
}

// change syncs one statement to disk.
func (s *Store) change(query string, args ...any) error {
	return s.write(true, func(t *tx) { t.exec(query, args...) })
}

// all runs a query whose one column is JSON. A json.RawMessage is returned unchecked.
func all[T any](s *Store, query string, args ...any) ([]T, error) {
	statement, known := s.reads.Load(query)
	if !known {
		prepared, err := s.readers.Prepare(query)
		if err != nil {
			return nil, err
		}
		statement, _ = s.reads.LoadOrStore(query, prepared)
	}
	rows, err := statement.(*sql.Stmt).Query(args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	values := []T{}
	for rows.Next() {
		var data sql.RawBytes
		var value T
		if err := rows.Scan(&data); err != nil {
			return nil, err
		}
		if raw, ok := any(&value).(*json.RawMessage); ok {
			*raw = bytes.Clone(data)
		} else if err := json.Unmarshal(data, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// first is all for a query of at most one row. With none it returns the zero value.
func first[T any](s *Store, query string, args ...any) (value T, err error) {
	values, err := all[T](s, query, args...)
	if len(values) > 0 {
		value = values[0]
	}
	return value, err
}

// one is all for a row that must exist; what names it in the problem if it does not.
func one[T any](s *Store, what, query string, args ...any) (value T, err error) {
	values, err := all[T](s, query, args...)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, thread.Problemf(thread.ProblemNotFound, "There is no %s.", what)
	}
	return values[0], nil
}
