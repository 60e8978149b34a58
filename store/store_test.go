package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reins/thread"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// seeded returns a store with the project "p" and its thread "t", at a path that a URL must escape.
func seeded(t *testing.T) (*Store, string) {
	path := filepath.Join(t.TempDir(), "é ?#%41.db")
	s := must(Open(path))
	t.Cleanup(func() { _ = s.Close() })
	check(s.SaveProject(thread.Project{ID: "p", Path: "/p"}))
	check(s.Save(Batch{ThreadID: "t", Thread: &thread.Thread{ID: "t", Project: "p", Title: "Kept"}}))
	return s, path
}

// withMigration adds a migration after the real ones, until undo.
func withMigration(t *testing.T, script string) (undo func()) {
	all := fstest.MapFS{"migrations/9999.sql": {Data: []byte(script)}}
	for _, name := range must(fs.Glob(embedded, "migrations/*")) {
		all[name] = &fstest.MapFile{Data: must(embedded.ReadFile(name))}
	}
	migrations, undo = all, func() { migrations = embedded }
	t.Cleanup(undo)
	return undo
}

func titleIn(path string) string {
	s := must(Open(path))
	defer func() { check(s.Close()) }()
	return must(s.Thread("t")).Title
}

func TestAMigrationLeavesABackupAndAnOlderReinsRefusesItsResult(t *testing.T) {
	s, path := seeded(t)
	check(Check(path))
	check(s.Close())
	check(Check(path))
	undo := withMigration(t, `CREATE TABLE more (x); UPDATE threads SET data = json_set(data, '$.title', 'Migrated');`)
	if got := titleIn(path); got != "Migrated" {
		t.Errorf("got the title %q", got)
	}
	undo()
	backups := must(filepath.Glob(filepath.Join(filepath.Dir(path), "*.backup")))
	if len(backups) != 1 || titleIn(backups[0]) != "Kept" {
		t.Errorf("got the backups %v", backups)
	}
	wantRefusedUntouched(t, path)
}

func filesBeside(path string) map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))))
	}
	return files
}

func wantRefusedUntouched(t *testing.T, path string) {
	t.Helper()
	before := filesBeside(path)
	_, opening := Open(path)
	for _, err := range []error{opening, Check(path)} {
		if err == nil || !strings.Contains(err.Error(), "newer Reins") {
			t.Errorf("a newer database gave %v", err)
		}
	}
	if !reflect.DeepEqual(before, filesBeside(path)) {
		t.Error("the newer database was changed")
	}
}

func TestANewerFormatThatIsOnlyInTheLogOfAKilledServerIsRefusedUntouched(t *testing.T) {
	s, path := seeded(t)
	check(s.scriptLocked("PRAGMA user_version = 9999"))
	dir := t.TempDir()
	for name, content := range filesBeside(path) {
		check(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	wantRefusedUntouched(t, filepath.Join(dir, filepath.Base(path)))
}

func TestAFailedMigrationChangesNothingAndLeavesABackup(t *testing.T) {
	s, path := seeded(t)
	check(s.Close())
	before := must(os.ReadFile(path))
	undo := withMigration(t, "DELETE FROM threads; DELETE FROM nowhere;")
	_, err := Open(path)
	undo()
	backups := must(filepath.Glob(filepath.Join(filepath.Dir(path), "*.backup")))
	if err == nil || len(backups) != 1 || !strings.Contains(err.Error(), backups[0]) {
		t.Fatalf("the migration gave %v and left the backups %v", err, backups)
	}
	if !reflect.DeepEqual(before, must(os.ReadFile(path))) || titleIn(backups[0]) != "Kept" {
		t.Error("the database has changed, or its backup is not whole")
	}
}

func TestABatchIsSavedWholeOrNotAtAll(t *testing.T) {
	s, _ := seeded(t)
	check(s.Save(Batch{ThreadID: "t", Receipt: &Receipt{ID: "once"}}))
	err := s.Save(Batch{ThreadID: "t", Items: []thread.Item{{Seq: 1, Kind: thread.ItemUser}}, Receipt: &Receipt{ID: "once"}})
	if last := must(s.LastItem("t")); err == nil || last.Seq != 0 {
		t.Errorf("a repeat gave %v and left %+v", err, last)
	}
}

func TestLargeOutputStaysOutOfListsAndDeletionReturnsItsSpace(t *testing.T) {
	s, path := seeded(t)
	item := thread.Item{Seq: 1, Turn: 1, Kind: thread.ItemTool, Call: &thread.ToolCall{Output: strings.Repeat("é line\n", 300_000), Outcome: thread.OutcomeOK}}
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{item}}))
	if listed := must(s.Items("t", ItemFilter{}, 10)).Items[0]; !listed.Clipped || len(listed.Call.Output) > 50_000 {
		t.Errorf("a list holds %d bytes of output", len(listed.Call.Output))
	}
	if !reflect.DeepEqual(must(s.Item("t", 1)), item) {
		t.Error("the item did not come back whole")
	}
	check(s.DeleteThread("t"))
	s.reclaimer.runs.Wait()
	if size := must(os.Stat(path)).Size() + must(os.Stat(path+"-wal")).Size(); size > 500_000 {
		t.Errorf("%d bytes are left", size)
	}
}

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	s, _ := seeded(t)
	check(s.scriptLocked("PRAGMA max_page_count = 100"))
	err := s.Save(Batch{ThreadID: "t", Items: []thread.Item{{Seq: 1, Text: strings.Repeat("x", 1<<20)}}})
	if err == nil || !strings.Contains(err.Error(), "is full") {
		t.Errorf("got %v", err)
	}
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{{Seq: 1, Text: "small"}}}))
}

func TestPagesListEveryThreadOnceAndATitleIsPlainText(t *testing.T) {
	s, _ := seeded(t)
	for i := range 25 {
		id := fmt.Sprint("t", i)
		check(s.Save(Batch{ThreadID: id, Thread: &thread.Thread{ID: id, Project: "p", Title: fmt.Sprintf("Été %d%%", i), UpdatedAt: int64(i / 10)}}))
	}
	seen := map[string]bool{}
	for filter, pages := (ThreadFilter{Title: "ÉTÉ"}), 0; pages == 0 || filter.Cursor != ""; pages++ {
		page, next, err := s.Threads(filter, 4)
		check(err)
		for _, row := range page {
			if seen[row.ID] {
				t.Fatalf("%s is listed twice", row.ID)
			}
			seen[row.ID] = true
		}
		filter.Cursor = next
	}
	if len(seen) != 25 {
		t.Errorf("%d threads are listed", len(seen))
	}
	for title, want := range map[string]int{" 7%": 1, "_": 0, "' OR 1 --": 0} {
		if found, _, err := s.Threads(ThreadFilter{Title: title}, 50); err != nil || len(found) != want {
			t.Errorf("%q found %d threads, %v", title, len(found), err)
		}
	}
}

// openAsFormat has Open apply only so many migrations, until the test resets them or ends.
func openAsFormat(t *testing.T, format int) {
	older := fstest.MapFS{}
	for _, name := range must(fs.Glob(embedded, "migrations/*"))[:format] {
		older[name] = &fstest.MapFile{Data: must(embedded.ReadFile(name))}
	}
	migrations = older
	t.Cleanup(func() { migrations = embedded })
}
