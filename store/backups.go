package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// backupKept is how long the database from before a migration stays.
const backupKept = 30 * 24 * time.Hour

// backUp copies the database, which is of that format, and returns the copy's path.
func (s *Store) backUp(format int) (string, error) {
	path := fmt.Sprintf("%s.v%d.backup", s.path, format)
	if err := os.RemoveAll(path); err != nil {
		return "", err
	}
	if err := s.execLocked("VACUUM INTO ?", path); err != nil {
		return "", errors.Join(fmt.Errorf("it could not be copied before its upgrade, and is unchanged: %w", err), os.RemoveAll(path))
	}
	return path, nil
}

// backups returns when each was made, by its path.
func (s *Store) backups() map[string]time.Time {
	found := map[string]time.Time{}
	dir, name := filepath.Split(s.path)
	isBackup := regexp.MustCompile(`^` + regexp.QuoteMeta(name) + `\.v\d+\.backup$`)
	entries, _ := os.ReadDir(dir) // The database in it is open.
	for _, entry := range entries {
		if !isBackup.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			found[filepath.Join(dir, entry.Name())] = info.ModTime()
		}
	}
	return found
}

func (s *Store) removeOldBackups() {
	for path, made := range s.backups() {
		if time.Since(made) > backupKept {
			if err := os.Remove(path); err != nil {
				slog.Warn("remove an old backup", "error", err)
			}
		}
	}
}

// eraseFromBackups deletes threads and projects there too. A backup keeps its format and its date.
func (s *Store) eraseFromBackups(ctx context.Context, ids []string) (err error) {
	for path, made := range s.backups() {
		if failure := eraseFrom(ctx, path, jsonList(ids)); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", path, failure))
		}
		err = errors.Join(err, os.Chtimes(path, time.Time{}, made))
	}
	return err
}

func eraseFrom(ctx context.Context, path, ids string) (err error) {
	db, err := sql.Open("sqlite", source(path)+"&mode=rw&_pragma=foreign_keys(1)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	const (
		listed = " IN (SELECT value FROM json_each(?1))"
		// The threads of a project that was joined to another live on.
		project = " FROM projects WHERE id" + listed + " AND id NOT IN (SELECT project FROM threads)"
	)
	var format int
	var due bool // Free pages are left by a run that was cut short before its last step.
	err = db.QueryRowContext(ctx, `SELECT user_version, freelist_count > 0 OR EXISTS (SELECT 1 FROM threads WHERE id`+listed+`) OR EXISTS (SELECT 1`+project+`)
		FROM pragma_user_version, pragma_freelist_count`, ids).Scan(&format, &due)
	if err != nil || !due {
		return err
	}
	script := "BEGIN; DELETE FROM attachments WHERE thread" + listed
	if format >= 9 {
		script += " AND id NOT IN (SELECT attachment FROM shared_attachments WHERE thread NOT" + listed + ")"
	}
	script += "; DELETE FROM threads WHERE id" + listed + "; DELETE" + project + ";"
	if format >= 5 {
		script += "INSERT INTO search (search) VALUES ('optimize');"
	}
	if format >= 7 {
		script += forgetTitles + ";"
	}
	_, err = db.ExecContext(ctx, script+"COMMIT; VACUUM", ids)
	return err
}
