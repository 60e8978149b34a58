package store

import (
	"fmt"
	"strings"
	"testing"

	"reins/store/fulltext"
	"reins/thread"
)

func said(seq int64, text string) thread.Item {
	return thread.Item{Seq: seq, At: (5000 + seq) * 1000, Kind: thread.ItemAssistant, Text: text}
}

func ran(seq int64, command, output string) thread.Item {
	return thread.Item{Seq: seq, At: (5000 + seq) * 1000, Kind: thread.ItemTool,
		Call: &thread.ToolCall{Kind: thread.ToolShell, Title: command, Output: output, Outcome: thread.OutcomeOK}}
}

// found pages through a search, and gives each hit as its thread and item.
func found(s *Store, filter SearchFilter) string {
	var names []string
	for {
		hits, next, err := s.Search(filter, 2)
		check(err)
		for _, hit := range hits {
			names = append(names, fmt.Sprint(hit.Thread, hit.Item))
		}
		if filter.Cursor = next; next == "" {
			return strings.Join(names, " ")
		}
	}
}

func TestWhateverIsTypedIsText(t *testing.T) {
	s, _ := seeded(t)
	filler := strings.Repeat("filler line\n", 30_000)
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{
		said(1, `Open foo.go and say "hello" to a-b: 100% NOT done*`),
		said(2, "foo will go, b a; foo.gz"),
		said(3, "Le café de Zoe\u0308, ПРИВЕТ"),
		said(4, "请修复数据库连接，東京タワーが見えるAPI 🎉❤️ 데이터베이스를"),
		ran(5, "kubectl rollout --namespace=prod", "\x1b[31mInternational\x1b[0mization failed\x00hard"),
		ran(6, "cat", "opening\n"+filler+"midmost\n"+filler+"closing"),
	}}))
	for text, want := range map[string]string{
		"foo.go": "t1", "foo.g": "t2 t1", "foo go": "t2 t1", "a-b": "t1", `"hello"`: "t1", `"`: "t1", `"foo`: "", "*": "t1", "hel*": "", "%": "t1",
		"NOT": "t1", "foo NOT": "t1", "foo OR cafe": "", "tokens:foo": "", "'": "", "(": "", "^foo": "", `\`: "", "\x00": "", "\xff": "", "": "", " \n": "",
		"cafe": "t3", "CAFÉ": "t3", "cafe\u0301": "t3", "zoë": "t3", "zoe": "t3", "hélló": "t1", "прив": "t3", "ｃａｆｅ": "t3",
		"数据库": "t4", "连接": "t4", "库": "t4", "库数": "", "タワー": "t4", "か": "", "か\u3099": "t4", "api": "t4", "🎉": "t4", "❤": "t4", "베이스": "t4",
		"ubect": "t5", "ub": "t5", "=": "t5", "space=pr": "t5", "ello": "", "z": "t3", "rollout failed": "t5", "hard": "t5",
		"internat": "t5", "internationaliz": "t5", "internationalization": "t5", "internationalx": "", "31m": "",
		"opening": "t6", "closing": "t6", "midmost": "", strings.Repeat("foo ", 100_000): "t2 t1", strings.Repeat("a-数", 100_000): "",
	} {
		if got := found(s, SearchFilter{Text: text}); got != want {
			t.Errorf("%.40q found %q, not %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"zoe cafe": "[{Le  false} {café true} { de  false} {Zoë true} {, ПРИВЕТ false}]",
		"ubect":    "[{k false} {ubect true} {l rollout --namespace=prod false}]",
		"hard":     "[{Internationalization failed  false} {hard true}]",
	} {
		if hits, _, err := s.Search(SearchFilter{Text: text}, 1); err != nil || fmt.Sprint([]fulltext.Fragment(hits[0].Snippet)) != want {
			t.Errorf("%q gave %v, %v", text, hits, err)
		}
	}
}

func TestHitsAreNewestFirstByTheirOwnTimeAndStayInTheirScope(t *testing.T) {
	s, _ := seeded(t)
	check(s.SaveProject(thread.Project{ID: "q", Path: "/q"}))
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{said(2, "word"), ran(4, "word", "")}}))
	late := []thread.Item{said(1, "word"), said(3, "word"), said(5, "word"), said(6, "word")}
	late[2].At, late[3].At = late[1].At, late[1].At
	check(s.Save(Batch{ThreadID: "u", Thread: &thread.Thread{ID: "u", Project: "q"}, Items: late}))
	for filter, want := range map[SearchFilter]string{
		{}: "t4 u6 u5 u3 t2 u1", {Thread: "t"}: "t4 t2", {Project: "q"}: "u6 u5 u3 u1", {Thread: "t", Project: "q"}: "", {Calls: true}: "t4",
	} {
		filter.Text = "word"
		if got := found(s, filter); got != want {
			t.Errorf("%+v found %q", filter, got)
		}
	}
}

func TestARareWordIsFoundAtOnceAmongManyThatBeginLikeIt(t *testing.T) {
	s, _ := seeded(t)
	items := []thread.Item{said(1, "TestHandlerRare")}
	for seq := range int64(200) {
		items = append(items, said(seq+2, "TestHandlerCommon"))
	}
	check(s.Save(Batch{ThreadID: "t", Items: items}))
	if hits, next, err := s.Search(SearchFilter{Text: "testhandlerr"}, 5); len(hits) != 1 || next != "" || err != nil {
		t.Errorf("got %v, %q, %v", hits, next, err)
	}
}

func TestTheIndexFollowsItsItems(t *testing.T) {
	s, _ := seeded(t)
	expect := func(text, want string, rows int) {
		t.Helper()
		got, indexed := found(s, SearchFilter{Text: text}), must(first[int](s, "SELECT count(*) FROM search"))
		if got != want || indexed != rows {
			t.Errorf("%q found %q among %d", text, got, indexed)
		}
	}
	streaming := said(1, "first")
	streaming.Streaming = true
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{streaming}}))
	expect("first", "", 0)
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{said(1, "first"), said(2, "first"), said(2, "second")}}))
	expect("first", "t1", 2)
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{said(1, "second")}}))
	expect("second", "t2 t1", 2)
	if must(first[int](s, `SELECT count(*) FROM search('first')`)) != 0 {
		t.Error("replaced text is still in the index")
	}
	check(s.Save(Batch{ThreadID: "t", Dropped: []int64{2}}))
	expect("second", "t1", 1)
	check(s.DeleteProject("p"))
	expect("second", "", 0)
}

func TestItemsFromBeforeTheIndexAreFound(t *testing.T) {
	openAsFormat(t, 3)
	path := t.TempDir() + "/old.db"
	s := must(Open(path))
	check(s.scriptLocked(`INSERT INTO projects VALUES ('p', '/p', '{}'); INSERT INTO threads VALUES ('t', 'p', '', 0, 0, 0, '{}');
		INSERT INTO items VALUES (1, 't', 1, 1, 0, 'user', 0, 0, '{"seq":1,"at":9000000,"text":"word"}'), (2, 't', 2, 1, 0, 'user', 0, 0, '{"seq":2,"at":5000000,"text":"word"}'),
			(3, 't', 3, 1, 0, 'user', 0, 0, '{"seq":3,"at":5000000,"clipped":true}');
		INSERT INTO item_bodies VALUES (3, '{"seq":3,"at":5000000,"text":"word"}')`))
	check(s.Close())
	migrations = embedded
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	if got := found(s, SearchFilter{Text: "word", Project: "p"}); got != "t1 t3 t2" {
		t.Errorf("found %q", got)
	}
}
