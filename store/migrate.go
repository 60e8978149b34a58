package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"reins/thread"
)

//go:embed migrations/*.sql
var embedded embed.FS

// migrations are applied in name order. The format of a database, and of the data folder around it, is how many have been.
var migrations fs.FS = embedded

// securelyDeleting is the first format in which no deleted row is left in the free parts of pages.
const securelyDeleting = 19

// pendingMigrations names those that a database of that format lacks, and refuses a newer one.
func pendingMigrations(path string, format int) ([]string, error) {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	if format > len(names) {
		return nil, thread.Problemf(thread.ProblemConflict, "`%s` was written by a newer Reins (format %d; this one reads up to %d). Nothing was changed.", path, format, len(names)).
			WithRemedy("Upgrade Reins, or set REINS_HOME to another folder.")
	}
	return names[max(format, 0):], err
}

// RefuseNewer fails for a database that a newer Reins wrote. It writes to no file, whereas an ordinary connection,
// even a read-only one, rebuilds the index of a log that a killed server left. Any other fault is for Open to find.
func RefuseNewer(path string) error {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	options := "&mode=ro"
	if !exists(path + "-wal") {
		options += "&immutable=1"
	} else if exists(path + "-shm") {
		options += "&readonly_shm=1"
	}
	db, err := sql.Open("sqlite", source(path)+options)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	var format int
	_ = db.QueryRow("PRAGMA user_version").Scan(&format)
	_, err = pendingMigrations(path, format)
	return err
}

// migrate applies what is missing in one transaction, after a backup.
func (s *Store) migrate() error {
	var format int
	if err := s.writer.QueryRowContext(context.Background(), "PRAGMA user_version").Scan(&format); err != nil {
		return err
	}
	var backup string
	pending, err := pendingMigrations(s.path, format)
	if err == nil && format == 0 {
		err = s.scriptLocked("PRAGMA auto_vacuum = INCREMENTAL")
	} else if err == nil && len(pending) > 0 {
		backup, err = s.backUp(format)
	}
	if err != nil {
		return err
	}
	if err := s.scriptLocked("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"); err != nil || len(pending) == 0 {
		return err
	}
	err = s.write(true, func(t *tx) {
		for _, name := range pending {
			script, err := fs.ReadFile(migrations, name)
			t.err = errors.Join(t.err, err)
			t.exec(string(script))
		}
		t.exec(fmt.Sprintf("PRAGMA user_version = %d", format+len(pending)))
	})
	if err == nil && format > 0 && format < securelyDeleting {
		_ = s.scriptLocked("VACUUM") // Without room for it, only what was deleted long ago lingers.
	}
	if err != nil && backup != "" {
		return fmt.Errorf("its upgrade from format %d failed, so it is unchanged and the Reins that wrote it still opens it (a copy is in %s): %w", format, backup, err)
	}
	return err
}
