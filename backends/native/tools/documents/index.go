package documents

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"reins/backends/paths"
)

// A change to the schema, or to what is extracted, needs a new format. A file of another is made afresh.
const (
	format = 1
	schema = `BEGIN;
		CREATE TABLE folders (path TEXT PRIMARY KEY);
		CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, size INTEGER, changed INTEGER, skipped TEXT);
		CREATE TABLE passages (id INTEGER PRIMARY KEY, file INTEGER NOT NULL, page INTEGER, line INTEGER, text TEXT);
		CREATE INDEX passages_by_file ON passages (file);
		CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');
		PRAGMA user_version = 1;
		COMMIT`
)

var errFormat = errors.New("the index is of another format")

// Index is a file that is open only while it is used, so it may be deleted at any other time. It is safe for concurrent use.
type Index struct {
	path, closed string
	named        func() []string
	// turn holds a token while the file is in use.
	turn chan struct{}
}

// NewIndex opens nothing. closed is a folder that is never read, and named returns all the folders whose text may be kept.
func NewIndex(path, closed string, named func() []string) *Index {
	return &Index{path: path, closed: closed, named: named, turn: make(chan struct{}, 1)}
}

// Prune removes the text of the folders that are no longer named.
func (x *Index) Prune(ctx context.Context) error {
	return x.use(ctx, func(*sql.DB) error { return nil })
}

// use starts over once with an empty file if this one is damaged.
func (x *Index) use(ctx context.Context, work func(*sql.DB) error) error {
	select {
	case x.turn <- struct{}{}:
		defer func() { <-x.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	named := x.named()
	if len(named) == 0 {
		return x.discard()
	}
	err := x.open(named, work)
	failed, ok := errors.AsType[*sqlite.Error](err)
	if errors.Is(err, errFormat) || ok && slices.Contains([]int{sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}, failed.Code()&0xff) {
		if err = x.discard(); err == nil {
			err = x.open(named, work)
		}
	}
	return err
}

func (x *Index) discard() error {
	for _, ending := range []string{"-journal", ""} {
		if err := os.Remove(x.path + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (x *Index) open(named []string, work func(*sql.DB) error) (err error) {
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(x.path), "/")}
	db, err := sql.Open("sqlite", file.String()+"?_pragma=synchronous(0)&_pragma=secure_delete(1)&_pragma=cache_size(-16000)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var version int
	if err = db.QueryRow("PRAGMA user_version").Scan(&version); err == nil && version == 0 {
		_, err = db.Exec(schema)
	} else if err == nil && version != format {
		err = errFormat
	}
	if err == nil {
		err = prune(db, named)
	}
	if err != nil {
		return err
	}
	return work(db)
}

// prune rewrites the file after a folder is gone, since the words of deleted rows linger in it.
func prune(db *sql.DB, named []string) error {
	var gone []string
	err := each(db, "SELECT path FROM folders", nil, func(scan scanner) (bool, error) {
		var folder string
		err := scan(&folder)
		if !slices.Contains(named, folder) {
			gone = append(gone, folder)
		}
		return true, err
	})
	if err != nil || gone == nil {
		return err
	}
	files, err := recorded(db, gone)
	if err != nil {
		return err
	}
	w := writer{db: db}
	for path, file := range files {
		if !paths.WithinAny(named, path) {
			w.remove(file.id)
		}
	}
	w.exec("INSERT INTO words (words) VALUES ('optimize')")
	for _, folder := range gone {
		w.exec("DELETE FROM folders WHERE path = ?", folder)
	}
	if err = w.commit(); err == nil {
		_, err = db.Exec("VACUUM")
	}
	return err
}

type scanner = func(...any) error

// each visits a query's rows for as long as more are wanted.
func each(db *sql.DB, query string, args []any, visit func(scanner) (more bool, err error)) error {
	rows, err := db.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := visit(rows.Scan); err != nil || !more {
			return err
		}
	}
	return rows.Err()
}

// writer begins a transaction when it is first needed. After a statement fails the rest are skipped.
type writer struct {
	db         *sql.DB
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	err        error
}

// exec returns the id of the last row inserted.
func (w *writer) exec(query string, args ...any) (id int64) {
	if w.err == nil && w.tx == nil {
		w.tx, w.err = w.db.Begin()
		w.statements = map[string]*sql.Stmt{}
	}
	if w.err == nil && w.statements[query] == nil {
		w.statements[query], w.err = w.tx.Prepare(query) //nolint:sqlclosecheck // It is closed with the transaction.
	}
	var result sql.Result
	if w.err == nil {
		result, w.err = w.statements[query].Exec(args...)
	}
	if w.err == nil {
		id, w.err = result.LastInsertId()
	}
	return id
}

func (w *writer) remove(file int64) {
	w.exec("DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE file = ?)", file)
	w.exec("DELETE FROM passages WHERE file = ?", file)
	w.exec("DELETE FROM files WHERE id = ?", file)
}

func (w *writer) commit() error {
	if w.tx != nil && w.err == nil {
		w.err = w.tx.Commit()
	} else if w.tx != nil {
		_ = w.tx.Rollback() // The first error is the one to tell.
	}
	w.tx = nil
	return w.err
}
