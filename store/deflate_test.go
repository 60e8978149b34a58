package store

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reins/thread"
)

func TestLongOutputsAndJournalEntriesTakeLessRoomThanTheirText(t *testing.T) {
	s, _ := seeded(t)
	var lines strings.Builder
	for n := range 5000 {
		fmt.Fprintf(&lines, "ok  \texample.com/é%d\t\x000.%ds\n", n, n%97)
	}
	output := "opening\n" + lines.String()
	item := thread.Item{Seq: 1, Turn: 1, Kind: thread.ItemTool, Call: &thread.ToolCall{Output: output, Outcome: thread.OutcomeOK}}
	check(s.Save(Batch{ThreadID: "t", Items: []thread.Item{item}}))
	longStep := `{"step":{"aside":"` + strings.Repeat("x", 1000) + `"}}`
	entries := []json.RawMessage{json.RawMessage(`{}`), must(json.Marshal(output)), json.RawMessage(longStep)}
	journal := s.Journal("t")
	must(journal.Append(entries[0]))
	if end := must(journal.Append(entries[1:]...)); end != 3 || must(journal.End()) != 3 {
		t.Errorf("the journal ends at %d", end)
	}

	if !reflect.DeepEqual(must(s.Item("t", 1)), item) || !reflect.DeepEqual(must(journal.Read(1, 3)), entries) {
		t.Error("what was read differs from what was saved")
	}
	if steps := must(journal.Steps()); !reflect.DeepEqual(steps, []int64{3}) {
		t.Errorf("got the steps %v", steps)
	}
	if hits, _, err := s.Search(SearchFilter{Text: "opening"}, 10); err != nil || len(hits) != 1 {
		t.Errorf("got the hits %v, %v", hits, err)
	}
	stored := must(first[int](s, `SELECT sum(length(data) + ifnull(length(deflated), 0))
		FROM (SELECT data, deflated FROM journal UNION ALL SELECT data, deflated FROM item_bodies)`))
	if stored > len(output) {
		t.Errorf("two copies of %d bytes take %d", len(output), stored)
	}
}
