package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"

	"reins/thread"
)

// Check reports what keeps the database at that path from being used. It changes nothing, and may run beside a server.
func Check(path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := RefuseNewer(path); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", source(path)+"&_pragma=query_only(1)")
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	var version int
	var verdict string
	err = db.QueryRow("SELECT user_version, quick_check FROM pragma_user_version, pragma_quick_check LIMIT 1").Scan(&version, &verdict)
	if err != nil {
		verdict = err.Error()
	}
	if verdict != "ok" {
		return thread.Problemf(thread.ProblemInternal, "`%s` is damaged: %s.", path, verdict).WithRemedy("Restore it from a backup, or move it away to start afresh.")
	}
	_, err = pendingMigrations(path, version)
	return err
}
