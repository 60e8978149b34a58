package store

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"reins/thread"
)

// made is what a test knows of a call that it saved.
type made struct {
	thread, project, backend string
	item                     thread.Item
}

func (m made) matches(f CallFilter) bool {
	call := m.item.Call
	is := func(want, got string) bool { return want == "" || want == got }
	return is(f.Thread, m.thread) && is(f.Project, m.project) && is(f.Backend, m.backend) && is(string(f.Kind), string(call.Kind)) &&
		is(string(f.Outcome), string(call.Outcome)) && m.item.At >= f.Since && (f.Until == 0 || m.item.At < f.Until) &&
		strings.Contains(strings.Join(call.Paths, " "), f.File) && strings.Contains(call.Title+" "+call.Output+" "+strings.Join(call.Paths, " "), f.Text)
}

const epoch = 1_700_000_000_000

func anyOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// makeCalls saves threads whose turns change agents, out of the order of time. Most calls are saved running, then ended.
func makeCalls(s *Store, r *rand.Rand) (calls []made) {
	seconds := r.Perm(400)
	for _, id := range []string{"p1", "p2", "q1", "q2"} {
		batch := Batch{ThreadID: id, Thread: &thread.Thread{ID: id, Project: id[:1], Settings: thread.Settings{Backend: "last"}}}
		batch.Turns = []thread.Turn{{Number: 1, Settings: thread.Settings{Backend: "one"}}, {Number: 2, Settings: thread.Settings{Backend: "two"}}}
		ended := Batch{ThreadID: id}
		for seq := range int64(100) {
			call := thread.ToolCall{Kind: thread.ToolShell, Title: anyOf(r, "make all", "cat a.go"), Outcome: thread.OutcomeRunning, Own: r.IntN(9) == 0}
			if r.IntN(2) == 0 {
				call.Kind, call.Title, call.Paths = thread.ToolRead, "", []string{anyOf(r, "/src/a.go", "/src/b.go")}
			}
			item := thread.Item{Seq: seq + 1, Turn: r.IntN(3), Parent: r.Int64N(2), At: epoch + int64(seconds[len(calls)])*613_000, Kind: thread.ItemTool, Call: new(call)}
			batch.Items = append(batch.Items, item)
			call.Outcome, call.Output = anyOf[thread.Outcome](r, "ok", "ok", "failed", "denied", "interrupted", "running"), anyOf(r, "fine", "panic in b.go")
			item.Call = &call
			ended.Items = append(ended.Items, item)
			calls = append(calls, made{id, id[:1], []string{"last", "one", "two"}[item.Turn], item})
			if call.Own {
				calls[len(calls)-1].backend = "user"
			}
		}
		check(s.Save(batch))
		check(s.Save(ended))
	}
	slices.SortFunc(calls, func(a, b made) int { return int(b.item.At - a.item.At) })
	return calls
}

func listed(s *Store, filter CallFilter) (names []string) {
	for cursor := int64(0); ; {
		page := must(s.Calls(filter, cursor, 7))
		for _, row := range page.Calls {
			names = append(names, fmt.Sprint(row.Thread, row.Item.Seq, row.Backend, row.Item.Call.Outcome))
		}
		if cursor = page.Next; cursor == 0 {
			return names
		}
	}
}

func TestListsAndCountsAgreeWithLookingAtEveryCall(t *testing.T) {
	s, _ := seeded(t)
	check(s.SaveProject(thread.Project{ID: "q", Path: "/q"}))
	r := rand.New(rand.NewPCG(1, 2))
	calls := makeCalls(s, r)
	check(s.DeleteThread("q2"))
	check(s.Save(Batch{ThreadID: "p1", Dropped: []int64{5}}))
	calls = slices.DeleteFunc(calls, func(m made) bool { return m.thread == "q2" || m.thread == "p1" && m.item.Seq == 5 })
	for range 120 {
		since := epoch + r.Int64N(200_000)*1000
		filter := CallFilter{
			Thread: anyOf(r, "", "", "", "p1"), Project: anyOf(r, "", "", "p", "q"), Backend: anyOf(r, "", "", "", "one", "last", "user"),
			Kind: anyOf[thread.ToolKind](r, "", "", "read"), Outcome: anyOf[thread.Outcome](r, "", "", "", "failed", "running"),
			File: anyOf(r, "", "", "", "c/a.g"), Text: anyOf(r, "", "", "", "ake", "panic", "b.go"),
			Since: anyOf(r, 0, since), Until: anyOf(r, 0, since+4_000_000, since+90_001_000),
		}
		summary := must(s.SummarizeCalls(filter, 0, 330*time.Minute))
		var names []string
		bars := make([]CallCounts, len(summary.Bars))
		for _, m := range calls {
			if m.matches(filter) {
				names = append(names, fmt.Sprint(m.thread, m.item.Seq, m.backend, m.item.Call.Outcome))
				bars[(m.item.At-summary.Start)/summary.Width].add(m.item.Call.Outcome, 1)
			}
		}
		if got := listed(s, filter); !slices.Equal(got, names) {
			t.Fatalf("%+v listed %v, not %v", filter, got, names)
		}
		if !slices.Equal(summary.Bars, bars) || summary.Next != 0 {
			t.Fatalf("%+v counted %v, not %v", filter, summary, bars)
		}
	}
	check(s.DeleteProject("p"))
	check(s.DeleteProject("q"))
	if left := must(first[int](s, "SELECT (SELECT count(*) FROM calls) + (SELECT count(*) FROM call_counts) + (SELECT count(*) FROM call_groups)")); left != 0 {
		t.Errorf("%d rows outlive their projects", left)
	}
}

func TestCountingATextGoesOnWhereItStopped(t *testing.T) {
	s, _ := seeded(t)
	batch := Batch{ThreadID: "t"}
	for seq := range int64(100) {
		batch.Items = append(batch.Items, ran(seq+1, "cat", strings.Repeat("many words ", 1000)))
	}
	check(s.Save(batch))
	counted, rounds := 0, 0
	for cursor := int64(0); rounds == 0 || cursor != 0; rounds++ {
		summary := must(s.SummarizeCalls(CallFilter{Text: "words"}, cursor, 0))
		for _, bar := range summary.Bars {
			counted += bar.OK
		}
		cursor = summary.Next
	}
	if counted != 100 || rounds < 2 {
		t.Errorf("counted %d in %d rounds", counted, rounds)
	}
}

func TestCallsFromBeforeTheHistoryAreListed(t *testing.T) {
	openAsFormat(t, 3)
	s, path := seeded(t)
	check(s.scriptLocked(`INSERT INTO turns VALUES ('t', 1, '{"settings":{"backend":"codex"}}');
		INSERT INTO items VALUES (1, 't', 1, 1, 0, 'tool', 1, 0, '{"seq":1,"at":9000000,"clipped":true,"call":{"kind":"shell","title":"ls","outcome":"failed"}}'),
		(2, 't', 2, 1, 0, 'tool', 0, 0, '{"seq":2,"at":9000000,"call":{"kind":"shell","name":"shell","title":"ls","description":"Your own command","outcome":"ok"}}');
		INSERT INTO item_bodies VALUES (1, '{"seq":1,"call":{"kind":"shell","title":"ls","output":"whole","outcome":"failed"}}')`))
	check(s.Close())
	migrations = embedded
	s = must(Open(path))
	defer func() { check(s.Close()) }()
	got := fmt.Sprint(listed(s, CallFilter{}), listed(s, CallFilter{Backend: "codex", Text: "whole"}))
	if got != "[t2userok t1codexfailed] [t1codexfailed]" {
		t.Errorf("listed %s", got)
	}
}
