package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"reins/thread"
)

//go:embed migrations/*.sql
var embedded embed.FS

// migrations are applied in name order. The schema's version is how many have been.
var migrations fs.FS = embedded

// migrate applies what is missing in one transaction, after a backup. A newer database is left untouched.
func (s *Store) migrate(path string) error {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	var version int
	if err := s.writer.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(names) {
		return thread.Problemf(thread.ProblemConflict, "It was written by a newer Reins (format %d; this one reads up to %d).", version, len(names)).
			WithRemedy("Upgrade Reins.")
	}
	if version == 0 {
		err = s.scriptLocked("PRAGMA auto_vacuum = INCREMENTAL")
	} else if version < len(names) {
		err = s.backUp(fmt.Sprintf("%s.v%d.backup", path, version))
	}
	if err != nil {
		return err
	}
	if err := s.scriptLocked("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"); err != nil || version == len(names) {
		return err
	}
	return s.write(true, func(t *tx) {
		for _, name := range names[version:] {
			script, err := fs.ReadFile(migrations, name)
			t.err = errors.Join(t.err, err)
			t.exec(string(script))
		}
		t.exec(fmt.Sprintf("PRAGMA user_version = %d", len(names)))
	})
}

func (s *Store) backUp(path string) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return s.execLocked("VACUUM INTO ?", path)
}
