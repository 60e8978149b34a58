// Package store keeps the record of every thread in SQLite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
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
		return nil, errors.Join(fmt.Errorf("open the database %s: %w", path, nameFullDisk(err)), s.Close())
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
