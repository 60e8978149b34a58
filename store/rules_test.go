package store

import (
	"fmt"
	"testing"

	"reins/thread"
)

func TestGrantsBecomeAllowRulesThatEndWithTheirOwner(t *testing.T) {
	openAsFormat(t, 7)
	path := t.TempDir() + "/old.db"
	s := must(Open(path))
	check(s.scriptLocked(`INSERT INTO projects VALUES ('p', '/p', '{}'); INSERT INTO threads VALUES ('t', 'p', '', 0, 0, 0, '{}');
		INSERT INTO grants VALUES (1, 'p', '', 'shell', 'go test *', 1), (2, 'p', 't', 'edit', '/p/src', 0), (3, 'p', '', 'read', '/home/*', 0)`))
	check(s.Close())
	migrations = embedded
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	global := thread.Rule{Action: thread.RulingDeny, Kind: thread.ToolWeb, Pattern: "a.test"}
	check(s.SaveRules([]thread.Rule{global, global}))

	want := func(names string) {
		t.Helper()
		got := ""
		for _, rule := range must(s.RulesFor(thread.Thread{ID: "t", Project: "p"})) {
			got += fmt.Sprint(rule.Name(), rule.Outside, "; ")
		}
		if got != names {
			t.Errorf("got %q, want %q", got, names)
		}
	}
	want("allow go test * (project)true; allow editing /p/src (thread)false; deny a.test (global)false; ")
	check(s.DeleteThread("t"))
	want("allow go test * (project)true; deny a.test (global)false; ")
	check(s.DeleteProject("p"))
	want("deny a.test (global)false; ")
}

func TestRequestsLeaveOutWhatTheUserTookBackOrNeverSent(t *testing.T) {
	s, _ := seeded(t)
	batch := Batch{ThreadID: "t", Turns: []thread.Turn{{Number: 1}, {Number: 2, OmittedAt: 1}, {Number: 3}}}
	for i, text := range []string{"kept", "undone", "rewound"} {
		batch.Items = append(batch.Items, thread.Item{Seq: int64(i + 1), Turn: i + 1, Kind: thread.ItemUser, Text: text})
	}
	batch.Items = append(batch.Items,
		thread.Item{Seq: 4, Turn: 1, Kind: thread.ItemUser, Text: "a stranger's", Imported: true},
		thread.Item{Seq: 5, Turn: 1, Kind: thread.ItemUser, Text: "an agent's", Via: thread.ViaDelegation + "Codex"})
	check(s.Save(batch))
	check(s.Save(Batch{ThreadID: "t", Cut: &Cut{ID: 1, BeforeTurn: 3}}))
	if got := must(s.UserMessages("t", 10)); len(got) != 1 || got[0].Text != "kept" {
		t.Errorf("got %+v", got)
	}
}
