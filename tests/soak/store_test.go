//go:build linux

package soak

import (
	"database/sql"
	"slices"
	"strings"

	_ "modernc.org/sqlite"

	"reins/app/api"
	"reins/app/config"
	"reins/store"
	"reins/tests/rig"
	"reins/thread"
)

// query returns the first column of each row. Its connection is short, since an open one would spare the next server a recovery.
func (s *sitting) query(query string, args ...any) (values []string) {
	s.t.Helper()
	db, err := sql.Open("sqlite", "file:"+config.Home(s.ReinsHome).Database()+"?_pragma=busy_timeout(60000)")
	s.Must(err)
	defer func() { _ = db.Close() }()
	rows, err := db.Query(query, args...)
	s.Must(err)
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	s.Must(err)
	for rows.Next() {
		var value string
		s.Must(rows.Scan(append([]any{&value}, slices.Repeat([]any{new(any)}, len(columns)-1)...)...))
		values = append(values, value)
	}
	s.Must(rows.Err())
	return values
}

// flaws finds what must not be in a database whose threads are at rest. SQLite's own check covers the full-text index.
const flaws = `
SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok' UNION ALL
SELECT 'a row of ' || "table" || ' has no ' || parent FROM pragma_foreign_key_check UNION ALL
SELECT 'an open item: ' || data FROM items WHERE open UNION ALL
SELECT 'a running turn: ' || data FROM turns WHERE data ->> 'status' = 'running' UNION ALL
SELECT 'a busy thread: ' || data FROM threads WHERE data ->> 'status' IN ('working', 'waiting') UNION ALL
SELECT 'an item of no turn: ' || data FROM items WHERE turn > 0 AND (thread, turn) NOT IN (SELECT thread, number FROM turns) UNION ALL
SELECT 'an item that cannot be found: ' || data FROM items
	WHERE id NOT IN (SELECT item FROM search_items WHERE pending OR item IN (SELECT rowid FROM search)) UNION ALL
SELECT 'the search index has the lost item ' || rowid FROM search WHERE rowid NOT IN (SELECT id FROM items) UNION ALL
SELECT 'the table of calls is wrong about ' || data FROM items
	LEFT JOIN calls ON item = items.id LEFT JOIN call_groups ON call_groups.id = call_group WHERE outcome IS NOT data ->> '$.call.outcome'`

func (s *sitting) checkDatabase() {
	s.t.Helper()
	s.eventually("a sound database", func() string { return strings.Join(s.query(flaws), "\n") })
}

// checkStore checks the database, and in it those messages and the round's approvals.
func (s *sitting) checkStore(messages []*message) {
	s.t.Helper()
	s.checkDatabase()
	stored := s.query(`SELECT thread || (data ->> 'text') FROM items WHERE kind = 'user' UNION ALL
		SELECT thread || (value ->> 'text') FROM records, json_each(data, '$.state.queue')`)
	for _, m := range messages {
		want := 0
		if m.acknowledged() {
			want = 1
		}
		copies := slices.DeleteFunc(slices.Clone(stored), func(row string) bool { return row != m.params.Thread+m.name })
		hits := must(s, api.Search, api.SearchParams{Text: m.name, Thread: m.params.Thread}).Hits
		hits = slices.DeleteFunc(hits, func(hit store.Hit) bool { return hit.Kind != thread.ItemUser })
		if len(copies) != want || len(hits) != want || s.asked(m) > want || s.runs(m) > want {
			s.t.Errorf("%s (refusal: %v) is stored %d times and found %d times; the model began on it %d times, and its command ran %d times",
				m.name, m.refusal, len(copies), len(hits), s.asked(m), s.runs(m))
		}
	}
	for ref := range s.allowed.Range {
		if item := must(s, api.ThreadItem, ref.(api.ItemRef)); item.Call.DecidedBy != thread.ByUser {
			s.t.Errorf("an acknowledged approval was lost: %s", rig.JSON(item))
		}
	}
	s.allowed.Clear()
}

// wantCompleted checks that the turns which those messages began in a thread went to their ends with nothing to warn of.
func (s *sitting) wantCompleted(seat *seat, messages []*message) {
	s.t.Helper()
	view := s.desk.view(seat.thread)
	for _, m := range messages {
		turn := m.turn(view)
		if m.params.Thread != seat.thread || m.params.Steer && turn.Number == 0 {
			continue
		}
		items := rig.View{Items: slices.DeleteFunc(slices.Clone(view.Items), func(item thread.Item) bool { return item.Turn != turn.Number })}
		steered := len(items.Of(thread.ItemUser)) > 1
		warned := slices.ContainsFunc(items.Items, func(item thread.Item) bool { return item.Warning })
		if turn.Status != thread.TurnCompleted || warned || !steered && !rig.Said(m.reply())(items) {
			s.t.Errorf("want %s answered by %s, got the turn %s\n%s", m.name, seat.Backend, rig.JSON(turn), items)
		}
	}
}

// wantKnown checks that the agent, as it answered a message, knew of each that the thread shows before it.
func (s *sitting) wantKnown(seat *seat, latest *message) {
	s.t.Helper()
	request := s.Heard(latest.name)
	for _, m := range seat.messages {
		if m.acknowledged() && !request.Has(m.name) {
			s.t.Errorf("%s answered %s without knowing of %s", seat.Backend, latest.name, m.name)
		}
	}
}
