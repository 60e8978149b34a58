package store

import (
	"bytes"
	"database/sql"
	"encoding/json"

	"reins/thread"
)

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

// jsonList is a list as an argument for json_each.
func jsonList[T string | int64 | [3]int64](values []T) string {
	data, _ := json.Marshal(values) // Those cannot fail.
	return string(data)
}
