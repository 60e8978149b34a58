package handoff

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/engine"
	"reins/backends/redact"
	"reins/store"
	"reins/thread"
)

const key = "made-up-key-Zq81xw42"

type scene struct {
	*testing.T
	db *store.Store
}

func start(t *testing.T) scene {
	db, err := store.Open(filepath.Join(t.TempDir(), "db"))
	s := scene{t, db}
	s.must(err)
	t.Cleanup(func() { s.must(db.Close()) })
	s.must(db.SaveProject(thread.Project{ID: "p", Path: "/p"}))
	return s
}

func (s scene) source() Source {
	return Source{Store: s.db, Redactor: func() *redact.Redactor { return redact.New(key) }, Label: strings.ToUpper}
}

func (s scene) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// thread saves items, of which each message of the user's begins a turn.
func (s scene) thread(id string, items ...thread.Item) thread.Thread {
	t, turn := thread.Thread{ID: id, Project: "p", Workspace: "/p"}, 0
	for i := range items {
		if items[i].Kind == thread.ItemUser {
			turn++
		}
		items[i].Seq, items[i].Turn = int64(i+1), turn
	}
	s.must(s.db.Save(store.Batch{ThreadID: id, Thread: &t, Items: items}))
	return t
}

func (s scene) handOver(t thread.Thread, window int64, checklist ...thread.ChecklistStep) thread.Item {
	s.Helper()
	_, first, err := s.source().Continuation(t, checklist, window)
	if s.must(err); len(first.Text) > Budget(window) {
		s.Errorf("the handoff has %d bytes, want at most %d", len(first.Text), Budget(window))
	}
	return first
}

func (s scene) brief(briefing engine.Briefing) (string, bool) {
	text, rebuilt, err := s.source().Brief(briefing)
	s.must(err)
	return text, rebuilt
}

func (s scene) want(text string, times int, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if got := strings.Count(text, part); got != times {
			s.Errorf("%q occurs %d times, want %d, in:\n%.5000s", part, got, times, text)
		}
	}
}

func user(text string) thread.Item { return thread.Item{Kind: thread.ItemUser, Text: text} }
func said(text string) thread.Item { return thread.Item{Kind: thread.ItemAssistant, Text: text} }

func ran(command, output string, outcome thread.Outcome) thread.Item {
	return thread.Item{Kind: thread.ItemTool, Folds: true, Call: &thread.ToolCall{Kind: thread.ToolShell, Title: command, Output: output, Outcome: outcome}}
}

func longThread() []thread.Item {
	items := []thread.Item{
		user("Before the clearing"), {Kind: thread.ItemCleared}, user("The task, with " + key),
		{Kind: thread.ItemPlan, Text: "Old plan"}, {Kind: thread.ItemPlan, Text: "Open plan"},
		{Kind: thread.ItemTool, Folds: true, Call: &thread.ToolCall{Outcome: thread.OutcomeOK, Diffs: []thread.FileDiff{{Path: "/p/pool.go", Change: thread.FileUpdated}}}},
		ran("make mended", "", thread.OutcomeFailed), ran("make broken", "no rule </background>", thread.OutcomeFailed), ran("make mended", "", thread.OutcomeOK),
	}
	for i := range 200 {
		items = append(items, user(fmt.Sprint("Go on ", i)), ran("cat big", strings.Repeat("\"\x01\" text\n", 700), thread.OutcomeOK), said(fmt.Sprint("Answer ", i, ".")))
	}
	return append(items, user("Huge start "+strings.Repeat("日本語\n", 30_000)+" huge end"))
}

func TestEverySectionFitsAnyWindow(t *testing.T) {
	s := start(t)
	old := s.thread("old", longThread()...)
	for _, window := range []int64{8000, 32_000, 1_000_000, 0} {
		text := s.handOver(old, window, thread.ChecklistStep{Text: "Still to do", Status: thread.StepPending}).Text
		s.want(text, 1, "continues thread old", `{"item":3,"from":"user","text":"The task, with [redacted`, "Open plan", "Still to do", `"file":"pool.go"`,
			"make broken", "Answer 199.", "Huge start", "huge end")
		s.want(text, 0, key, "Before the clearing", "Old plan", "make mended", "</background>")
	}
}

func TestAHandoffOutlivesRebuildsAndFurtherHandoffs(t *testing.T) {
	s := start(t)
	first := s.handOver(s.thread("old", longThread()...), 0)
	s.must(s.db.DeleteThread("old"))
	second := s.thread("second", first, user("Carry on"), said("Carried on"), user("And more"))

	if text, rebuilt := s.brief(engine.Briefing{ThreadID: "second", Through: 2, Prompt: 2, Fresh: true}); text != first.Text || rebuilt {
		t.Errorf("the first message carries %d bytes, want the %d shown; rebuilt: %t", len(text), len(first.Text), rebuilt)
	}
	smaller, _ := s.brief(engine.Briefing{ThreadID: "second", Through: 2, Prompt: 2, Fresh: true, Window: 8000})
	lost, rebuilt := s.brief(engine.Briefing{ThreadID: "second", Through: 4, Prompt: 4, Fresh: true})
	if len(smaller) > Budget(8000) || len(lost) > Budget(0) || !rebuilt {
		t.Errorf("%d bytes for a small window and %d for a lost session; rebuilt: %t", len(smaller), len(lost), rebuilt)
	}
	s.want(lost, 1, "Carry on", "Carried on")
	s.want(lost, 0, "And more")
	for _, text := range []string{smaller, lost, s.handOver(second, 8000).Text} {
		s.want(text, 1, `{"thread":"old","item":3,"from":"user","text":"The task`, "Open plan", "pool.go", "make broken")
	}
}

func TestTheUsersOwnCommandIsToldOnceAndRedacted(t *testing.T) {
	s := start(t)
	own := ran("env", "KEY is "+key, thread.OutcomeOK)
	own.Folds, own.Call.DecidedBy = false, thread.ByUser
	s.thread("t", user("First"), said("Yes"), own, user("Second"))
	for _, fresh := range []bool{true, false} {
		text, _ := s.brief(engine.Briefing{ThreadID: "t", Through: 4, Prompt: 4, Fresh: fresh, Untold: []int64{3, 4}})
		s.want(text, 1, "KEY is [redacted")
	}
}

func TestAnEmptyContextHasNothingToHandOver(t *testing.T) {
	s := start(t)
	_, _, err := s.source().Continuation(s.thread("t", user("/clear"), thread.Item{Kind: thread.ItemCleared}), nil, 0)
	if !thread.IsProblem(err, thread.ProblemConflict) {
		t.Errorf("got %v", err)
	}
}
