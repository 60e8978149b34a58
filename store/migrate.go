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

// pendingMigrations names those that a database of that version lacks, and refuses a newer one.
func pendingMigrations(version int) ([]string, error) {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if version > len(names) {
		return nil, thread.Problemf(thread.ProblemConflict, "It was written by a newer Reins (format %d; this one reads up to %d).", version, len(names)).
			WithRemedy("Upgrade Reins.")
	}
	return names[max(version, 0):], err
}

// migrate applies what is missing in one transaction, after a backup. A newer database is left untouched.
func (s *Store) migrate(path string) error {
	var version int
	if err := s.writer.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	pending, err := pendingMigrations(version)
	if err == nil && version == 0 {
		err = s.scriptLocked("PRAGMA auto_vacuum = INCREMENTAL")
	} else if err == nil && len(pending) > 0 {
		err = s.backUp(fmt.Sprintf("%s.v%d.backup", path, version))
	}
	if err != nil {
		return err
	}
	if err := s.scriptLocked("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"); err != nil || len(pending) == 0 {
		return err
	}
	return s.write(true, func(t *tx) {
		for _, name := range pending {
			script, err := fs.ReadFile(migrations, name)
			t.err = errors.Join(t.err, err)
			t.exec(string(script))
		}
		t.exec(fmt.Sprintf("PRAGMA user_version = %d", version+len(pending)))
	})
}

func (s *Store) backUp(path string) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return s.execLocked("VACUUM INTO ?", path)
}
