package formats

import (
	"database/sql"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/store"
	"reins/tests/rig"
	"reins/thread"
)

// unknownBefore takes out of a sample what a format before that one could not hold.
var unknownBefore = map[int]string{
	2:  "DELETE FROM journal",
	3:  "DELETE FROM rules WHERE outside",
	9:  "DELETE FROM items WHERE seq < 0; DELETE FROM spending WHERE turn < 0; DELETE FROM threads WHERE id IN (SELECT thread FROM items WHERE data ->> 'copied')",
	13: "DELETE FROM rules WHERE action != 'allow' OR project IS NULL",
	17: "DELETE FROM chore_spending",
}

// shapedBefore gives rows the shape that they had before that format.
var shapedBefore = map[int]string{
	4: `CREATE TEMP TABLE numbers AS SELECT id AS old, row_number() OVER (ORDER BY id) AS new FROM items;
		UPDATE items SET id = new FROM numbers WHERE id = old; UPDATE item_bodies SET item = new FROM numbers WHERE item = old`,
	13: "INSERT INTO grants (id, project, thread, kind, pattern) SELECT id, project, ifnull(thread, ''), kind, pattern FROM later.rules",
}

// reading is what the store gives of a database, by the kind of query.
func reading(path string) map[string]string {
	s := must(store.Open(path))
	defer func() { check(s.Close()) }()
	read := map[string]string{}
	add := func(what string, value any) { read[what] += rig.JSON(value) }
	threads, _, err := s.Threads(store.ThreadFilter{}, 100)
	check(err)
	add("projects and threads", []any{must(s.Projects()), threads})
	for _, t := range threads {
		for item, err := range s.Walk(t.ID, 1, math.MaxInt64) {
			add("items", must(s.Whole(t.ID, must(item, err))))
		}
		add("turns", must(s.Turns(t.ID)))
		add("queues and sessions", must(s.Record(t.ID)))
		add("rules", must(s.RulesFor(t)))
		add("journals", must(s.Journal(t.ID).Read(0, math.MaxInt64)))
		add("drafts and prompts", []any{must(s.Draft(t.ID)), must(s.Prompts(t.Project))})
	}
	for _, text := range []string{codeWord, "needle", "notes.txt"} {
		hits, _, err := s.Search(store.SearchFilter{Text: text}, 100)
		add("search", must(hits, err))
	}
	for _, filter := range []store.CallFilter{{}, {Outcome: thread.OutcomeFailed}, {Text: "needle"}} {
		for _, call := range must(s.Calls(filter, 0, 100)).Calls {
			call.ID = 0 // It is only a cursor.
			add("the ledger", call)
		}
	}
	add("usage", must(s.UsageByPeriod([]int64{0, 900000 << 22}, store.UsageFilter{})))
	return read
}

// downgrade writes the rows of a later database in an earlier format, and returns how many each table has.
func downgrade(t *testing.T, later, path string, format int) map[string]string {
	var script string
	for _, name := range scripts()[:format] {
		script += string(must(os.ReadFile(name)))
	}
	db := create(path, script+fmt.Sprint("PRAGMA user_version = ", format))
	defer db.Close()
	triggers := column(db, "SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
	steps := column(db, "SELECT 'DROP TRIGGER ' || name FROM sqlite_schema WHERE type = 'trigger'")
	for _, table := range tablesOf(db) {
		if table != "grants" {
			steps = append(steps, fmt.Sprintf(`DELETE FROM main.%s; INSERT INTO main.%[1]s SELECT "%s" FROM later.%[1]s`, table, strings.Join(columnsOf(db, table), `", "`)))
		}
	}
	for before, step := range shapedBefore {
		if format < before {
			steps = append(steps, step)
		}
	}
	if format >= 3 && format < 13 {
		steps = append(steps, "UPDATE grants SET outside = (SELECT outside FROM later.rules WHERE id = grants.id)")
	}
	must(db.Exec("ATTACH ? AS later", later))
	must(db.Exec("BEGIN;" + strings.Join(steps, ";") + "; COMMIT; DETACH later; BEGIN;" + strings.Join(triggers, ";") + "; COMMIT"))
	counts := countsOf(db)
	for table, count := range counts {
		if count == "0" && !slices.Contains(emptyAtRest, table) {
			t.Errorf("the table %s is empty", table)
		}
	}
	return counts
}

// countsOf leaves out the search index's own tables, whose rows are pages.
func countsOf(db *sql.DB) map[string]string {
	counts := map[string]string{}
	for _, table := range column(db, "SELECT name FROM pragma_table_list WHERE type = 'table' AND schema = 'main' AND name NOT LIKE 'sqlite_%'") {
		counts[table] = column(db, "SELECT count(*) FROM "+table)[0]
	}
	return counts
}

func schemaOf(db *sql.DB) []string {
	return column(db, "SELECT name || ' ' || ifnull(sql, '') FROM sqlite_schema UNION SELECT auto_vacuum || ' ' || user_version FROM pragma_auto_vacuum, pragma_user_version ORDER BY 1")
}

// The formats before the first sample get its rows, so what their migrations derive is compared with what the real binary saved.
func TestEveryEarlierFormatOpensWholeWithTodaysSchema(t *testing.T) {
	t.Parallel()
	dir, oldest := t.TempDir(), slices.Min(samples())
	check(must(store.Open(filepath.Join(dir, "new.db"))).Close())
	fresh := connect(filepath.Join(dir, "new.db"))
	schema := schemaOf(fresh)
	check(fresh.Close())
	source := create(filepath.Join(dir, "source.db"), oldest.read("reins.sql", "/stage"))
	defer source.Close()
	must(source.Exec("PRAGMA foreign_keys = ON"))
	var later string
	var want map[string]string
	for format := int(oldest); format >= 1; format-- {
		if step := unknownBefore[format+1]; step != "" || later == "" {
			later = filepath.Join(dir, fmt.Sprint("later", format))
			must(source.Exec(step+"; VACUUM INTO ?1; VACUUM INTO ?1 || '.read'", later))
			want = reading(later + ".read")
		}
		later, want := later, want
		t.Run(fmt.Sprint("format", format), func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "reins.db")
			before := downgrade(t, later, path, format)
			for what, got := range reading(path) {
				if got != want[what] {
					t.Errorf("%s read\n%.3000s\nand not\n%.3000s", what, got, want[what])
				}
			}
			db := connect(path)
			defer db.Close()
			for table, count := range countsOf(db) {
				if was, had := before[table]; had && count != was {
					t.Errorf("%s had %s rows and has %s", table, was, count)
				}
			}
			if faults := column(db, "SELECT * FROM pragma_integrity_check UNION ALL SELECT `table` FROM pragma_foreign_key_check"); !slices.Equal(faults, []string{"ok"}) {
				t.Errorf("it is not sound: %v", faults)
			}
			if !slices.Equal(schemaOf(db), schema) {
				t.Error("its schema is not that of a new database")
			}
		})
	}
}
