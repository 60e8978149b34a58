package handoff

import (
	"fmt"
	"strings"
	"testing"

	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

// takenBy says which agent took each turn.
func (s scene) takenBy(id string, agents ...string) {
	batch := store.Batch{ThreadID: id}
	for i, agent := range agents {
		batch.Turns = append(batch.Turns, thread.Turn{Number: i + 1, Settings: thread.Settings{Backend: agent}})
	}
	s.must(s.db.Save(batch))
}

func pin(item thread.Item) thread.Item {
	item.Pinned = true
	return item
}

func TestEveryPinIsInEveryHandoffHoweverLongTheOthers(t *testing.T) {
	s := start(t)
	items := []thread.Item{pin(user("Pin before the clearing."))}
	items = append(items, longThread()...)
	for i := range 40 {
		items[20+3*i] = pin(said(fmt.Sprint("Pin ", i, ".", strings.Repeat(" long", 40*i))))
	}
	old := s.thread("old", items...)
	first := s.handOver(old, 0)
	next := s.handOver(s.thread("next", first, user("More")), 0)
	last := int64(len(items))
	back, _ := s.brief(engine.Briefing{ThreadID: "old", From: "b", To: "a", Knows: last - 4, Through: last})
	for _, text := range []string{first.Text, next.Text, back} {
		s.want(text, 1, "Pin before the clearing.", "Pin 0.", "Pin 20.", "Pin 39.", "Answer 199.")
	}
}

func TestWhoSaidWhatHoldsInAContinuedThreadWithAnotherAgent(t *testing.T) {
	s := start(t)
	old := s.thread("old", user("One"), said("By a"), user("Two"), said("By b"))
	s.takenBy("old", "a", "b")
	old.Settings.Backend = "b"
	first := s.handOver(old, 0)
	s.want(first.Text, 1, `"from":"agent","by":"A","text":"By a"`, `"from":"you","text":"By b"`)
	s.thread("next", first, user("Three"))
	text, _ := s.brief(engine.Briefing{ThreadID: "next", To: "a", Fresh: true, Through: 2, Prompt: 2})
	s.want(text, 1, `"from":"you","text":"By a"`, `"from":"agent","by":"B","text":"By b"`)
}

func TestAnEditStandsOnlyForWhatItCovered(t *testing.T) {
	s := start(t)
	s.thread("t", user("Known"), pin(said("Pinned later")), user("Covered"), pin(said("Struck out")), user("Later"), user("Prompt"))
	edit := &store.Edit{Text: "My version", Covers: thread.Coverage{After: 2, Through: 4, Holds: []int64{4}}}
	briefing := engine.Briefing{ThreadID: "t", From: "b", To: "a", Knows: 2, Through: 6, Prompt: 6, Edit: edit}
	text, _ := s.brief(briefing)
	s.want(text, 1, "My version", "Pinned later", `"Later"`)
	s.want(text, 0, "Known", "Covered", "Struck out", "Prompt")

	briefing.Fresh = true
	text, _ = s.brief(briefing)
	s.want(text, 1, "Known", "My version", `"Later"`)
	s.want(text, 0, "Covered", "Struck out")
}

func TestUsersReasonForADenialIsHandedOnAsTheirWords(t *testing.T) {
	s := start(t)
	denied := func(by thread.Decider, reason string) thread.Item {
		call := thread.ToolCall{Kind: thread.ToolShell, Title: "npm install", Outcome: thread.OutcomeDenied, DecidedBy: by, Reason: reason}
		return thread.Item{Kind: thread.ItemTool, Folds: true, Call: &call}
	}
	old := s.thread("old", user("Set it up"), denied(thread.ByUser, "Use pnpm, with "+key), denied(thread.ByUser, ""), denied(thread.ByMode, "Plan mode"))
	text := s.handOver(old, 0).Text
	s.want(text, 1, `"from":"user","text":"I denied this call: Use pnpm, with `, "I denied")
	s.want(text, 0, key)
}
