package waterfall

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"reins/thread"
)

// The turns here last from 1000 to 2000.
var finished = thread.Turn{Status: thread.TurnCompleted, StartedAt: 1000, EndedAt: 2000}

func call(title string, at, took int64) thread.Item {
	return thread.Item{Kind: thread.ItemTool, At: at, Call: &thread.ToolCall{Kind: thread.ToolShell, Title: title, Outcome: thread.OutcomeOK, DurationMs: took}}
}

func subagent(at, took int64) thread.Item {
	item := call("sub", at, took)
	item.Call.Kind = thread.ToolAgent
	return item
}

func timed(item thread.Item, timing thread.Timing) thread.Item { item.Timing = timing; return item }

func nested(item thread.Item) thread.Item { item.Parent = 1; return item }

func asked(raised, closed int64) thread.Timing {
	return thread.Timing{DecidedAt: closed, Waits: []thread.Wait{{RaisedAt: raised, ClosedAt: closed}}}
}

func describe(w Waterfall) string {
	rows := []string{fmt.Sprint(w.ModelMs, w.ToolsMs, w.UserMs)}
	for _, span := range w.Spans {
		rows = append(rows, strings.TrimSpace(fmt.Sprintf("%s%s %d-%d %s", strings.Repeat(">", int(span.Parent)), span.Kind, span.From-1000, span.To-1000, span.Title)))
	}
	return strings.Join(rows, ", ")
}

func TestWhereTheTimeWent(t *testing.T) {
	question := thread.Item{Kind: thread.ItemQuestion, At: 1100, Questions: []thread.Question{{Text: "Which?"}}}
	answer := thread.Item{Kind: thread.ItemAssistant, At: 1900, Text: "Done.\nMore"}
	for name, c := range map[string]struct {
		items []thread.Item
		want  string
	}{
		"an approval": {[]thread.Item{timed(call("a", 1100, 200), asked(1100, 1500)), answer},
			"400 200 400, model 0-100, user 100-500 a, tool 500-700 a, model 700-1000 Done."},
		"parallel calls": {[]thread.Item{call("a", 1100, 500), call("b", 1100, 300)},
			"500 500 0, model 0-100, tool 100-600 a, tool 100-400 b, model 600-1000"},
		"calls listed at once and run in turn": {[]thread.Item{call("a", 1100, 200), timed(call("b", 1100, 200), thread.Timing{DecidedAt: 1302})},
			"600 400 0, model 0-100, tool 100-300 a, tool 302-502 b, model 502-1000"},
		"stopped while it waited": {[]thread.Item{timed(call("a", 1100, 900), thread.Timing{Waits: []thread.Wait{{RaisedAt: 1100, ClosedAt: 2000}}})},
			"100 0 900, model 0-100, user 100-1000 a, tool 1000-1000 a"},
		"a subagent": {[]thread.Item{subagent(1100, 800), nested(timed(call("a", 1200, 100), asked(1200, 1400)))},
			"700 100 200, model 0-100, tool 100-900 sub, >model 100-200, >user 200-400 a, >tool 400-500 a, >model 500-900, model 900-1000"},
		"a command that went to the background": {[]thread.Item{timed(call("a", 1100, 5000), thread.Timing{BackgroundAt: 1300})},
			"800 200 0, model 0-100, tool 100-1000 a, model 300-1000"},
		"a background subagent": {[]thread.Item{timed(subagent(1100, 5000), thread.Timing{BackgroundAt: 1100}), nested(call("a", 1200, 800)), nested(call("late", 3000, 1))},
			"1000 0 0, model 0-100, model 100-1000, tool 100-1000 sub, >model 100-200, >tool 200-1000 a"},
		"an imported question": {[]thread.Item{question, answer},
			"200 0 800, model 0-100, user 100-900 Which?, model 900-1000 Done."},
		"a question that is not waited on": {[]thread.Item{timed(question, thread.Timing{Waits: []thread.Wait{{RaisedAt: 1000, Detached: true}}})},
			"1000 0 0, model 0-1000, user 0-1000 Which?"},
		"an earlier try": {[]thread.Item{call("a", 100, 200)}, "1000 0 0, model 0-1000"},
	} {
		for i := range c.items {
			c.items[i].Seq = int64(i + 1)
		}
		if got := describe(Of(finished, c.items, 9000)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestARunningTurnLastsUntilNow(t *testing.T) {
	item := call("a", 1100, 0)
	item.Seq, item.Call.Outcome = 1, thread.OutcomeRunning
	got := describe(Of(thread.Turn{Status: thread.TurnRunning, StartedAt: 1000}, []thread.Item{item}, 1700))
	if want := "100 600 0, model 0-100, tool 100-700 a"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnyTimesStayInsideTheTurn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	at := func() int64 { return random.Int64N(2) * random.Int64N(3000) }
	for range 2000 {
		var items []thread.Item
		for seq := range int64(6) {
			item := timed(call("a", at(), at()-100), asked(at(), at()))
			item.Seq, item.Parent, item.Timing.BackgroundAt = seq, random.Int64N(3), at()
			items = append(items, item)
		}
		w := Of(finished, items, 9000)
		inside := min(w.ModelMs, w.ToolsMs, w.UserMs) >= 0
		for _, span := range w.Spans {
			inside = inside && w.From <= span.From && span.From <= span.awaitedTo() && span.awaitedTo() <= span.To && span.To <= w.To
		}
		if !inside {
			t.Fatal(describe(w))
		}
	}
}
