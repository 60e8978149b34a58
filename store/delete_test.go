package store

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"reins/thread"
)

// interleave writes threads side by side, as streams do, so that they share pages. Each says its own id again and again.
func interleave(s *Store, seed uint64, items int, ids ...string) {
	random := rand.New(rand.NewPCG(seed, 1))
	for _, id := range ids {
		check(s.Save(Batch{
			ThreadID: id[:2], Thread: &thread.Thread{ID: id[:2], Project: "p", Title: id}, Receipt: &Receipt{ID: id[:2], Prompt: id},
			Intake: &Intake{Source: Source{Handle: id[:2], Title: id}},
		}))
	}
	for seq := range int64(items) {
		id := ids[random.IntN(len(ids))]
		text := func() string { return strings.Repeat(id+" ", 1+random.IntN(1<<random.IntN(11))) }
		for _, outcome := range []thread.Outcome{thread.OutcomeRunning, thread.OutcomeOK} {
			item := thread.Item{Seq: seq + 1, Turn: 1, At: random.Int64N(4) * 1e10, Kind: thread.ItemTool, Call: &thread.ToolCall{Title: id, Output: text(), Outcome: outcome}}
			check(s.Save(Batch{ThreadID: id[:2], Items: []thread.Item{item}}))
		}
		must(s.Journal(id[:2]).Append([]byte(`"` + text() + `"`)))
		if seq%20 == 0 {
			s.catchUp()
		}
	}
}

// Words begin with as many characters as the search index may store apart from their rest.
const gone, kept = "a1xxxxxxquokka", "b1xxxxxxwombat"

// holders names the files beside the database that hold a word, once all has been reclaimed.
func holders(s *Store, word string) (names []string) {
	s.reclaimer.runs.Wait()
	dir := filepath.Dir(s.path)
	for _, entry := range must(os.ReadDir(dir)) {
		if bytes.Contains(must(os.ReadFile(filepath.Join(dir, entry.Name()))), []byte(word[8:])) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func wantSound(t *testing.T, s *Store) {
	t.Helper()
	check(s.change("INSERT INTO search (search) VALUES ('integrity-check')"))
	if faults := must(all[string](s, "SELECT json_quote(integrity_check) FROM pragma_integrity_check UNION ALL SELECT json_quote(`table`) FROM pragma_foreign_key_check")); len(faults) != 1 || faults[0] != "ok" {
		t.Errorf("the database is not sound: %v", faults)
	}
}

func contentOf(s *Store, id string) []any {
	hits, _, err := s.Search(SearchFilter{Text: kept}, 100)
	check(err)
	return []any{must(all[thread.Item](s, selectWhole+"WHERE thread = ? ORDER BY seq", id)), must(s.Journal(id).Read(0, 1<<20)), hits}
}

var seeds = flag.Uint64("seeds", 1, "how many layouts of pages the test of deletion tries")

func TestADeletedThreadIsInNoFileAndItsNeighbourIsWhole(t *testing.T) {
	for seed := range *seeds {
		s, _ := seeded(t)
		interleave(s, seed+1, 400, gone, kept, "c1xxxxxxnumbat") // In the first layout, SQLite leaves copies of moved rows.
		before := contentOf(s, "b1")
		check(s.DeleteThread("a1"))
		if names := holders(s, gone); names != nil || !reflect.DeepEqual(before, contentOf(s, "b1")) {
			t.Errorf("layout %d: the word is in %v, or the other thread has changed", seed, names)
		}
		wantSound(t, s)
		check(s.DeleteProject("p"))
		if names, size := holders(s, kept), must(os.Stat(s.path)).Size(); names != nil || size > 500_000 {
			t.Errorf("layout %d: the project's word is in %v, and %d bytes are left", seed, names, size)
		}
	}
}

func TestWritesAndAnExportGoOnWhileAThreadIsErased(t *testing.T) {
	s, _ := seeded(t)
	interleave(s, 1, 40, gone)
	check(s.Frozen(func(view *Store) error {
		must(view.Thread("a1"))
		check(s.DeleteThread("a1"))
		interleave(s, 2, 60, kept)
		must(view.Item("a1", 40))
		return nil
	}))
	if names := holders(s, gone); names != nil || must(s.LastItem("b1")).Seq != 60 {
		t.Errorf("the word is in %v, or an item is lost", names)
	}
	wantSound(t, s)
}

func TestADeletionThatWasCutShortIsFinishedUnlessTheThreadWasUsedAgain(t *testing.T) {
	s, path := seeded(t)
	interleave(s, 1, 20, gone, kept)
	check(s.change("INSERT INTO deletions VALUES (NULL, 'a1', 1), (NULL, 'b1', 1)"))
	check(s.Save(Batch{ThreadID: "b1", Receipt: &Receipt{ID: "later"}}))
	// An import brings a deleted thread back under its id.
	s.reclaimer.close()
	check(s.DeleteThread("t"))
	check(s.Save(Batch{ThreadID: "t", Thread: &thread.Thread{ID: "t", Project: "p"}}))
	check(s.Close())
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	if names, left := holders(s, gone), must(all[string](s, "SELECT json_quote(id) FROM threads ORDER BY id")); names != nil || fmt.Sprint(left) != "[b1 t]" {
		t.Errorf("the word is in %v, and the threads are %v", names, left)
	}
}

func TestABackupLosesWhatIsDeletedAndGoesAfterAMonth(t *testing.T) {
	s, path := seeded(t)
	interleave(s, 1, 20, gone, kept)
	check(s.Close())
	withMigration(t, "SELECT 1")
	s = must(Open(path))
	check(s.DeleteThread("a1"))
	// The threads of a project that joins another are not deleted with it.
	check(s.SaveProject(thread.Project{ID: "heir", Path: "/heir"}))
	check(s.MoveThread("b1", "heir"))
	check(s.DeleteProject("p"))
	names := holders(s, kept)
	if erased := holders(s, gone); erased != nil || len(names) != 2 {
		t.Fatalf("the deleted word is in %v, and the other in %v", erased, names)
	}
	check(s.Close())
	check(os.Chtimes(filepath.Join(filepath.Dir(path), names[1]), time.Time{}, time.Now().Add(-backupKept-time.Hour)))
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	if left := s.backups(); len(left) != 0 {
		t.Errorf("%v is left", left)
	}
}
