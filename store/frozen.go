package store

import (
	"database/sql"
	"errors"
)

// Frozen gives read a store that stays as this one is at its first query, while writes go on. It serves reads only, one at a time.
func (s *Store) Frozen(read func(*Store) error) (err error) {
	view := &Store{}
	if view.readers, err = sql.Open("sqlite", source(s.path)+"&_pragma=query_only(1)"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, view.Close()) }()
	view.readers.SetMaxOpenConns(1)
	if _, err := view.readers.Exec("BEGIN"); err != nil {
		return err
	}
	return read(view)
}
