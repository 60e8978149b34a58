package engine_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"reflect"
	"testing"

	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

// crampedPuppet also returns the function that makes each save which touches a table fail, until there is room.
func crampedPuppet(t *testing.T) (p *puppet, fill func(table string) (makeRoom func())) {
	p = newPuppet(t)
	db, err := sql.Open("sqlite", "file:"+filepath.ToSlash(p.database)+"?_pragma=busy_timeout(60000)")
	p.must(err)
	t.Cleanup(func() { p.must(db.Close()) })
	run := func(statement string) {
		_, err := db.Exec(statement)
		p.must(err)
	}
	return p, func(table string) func() {
		run(fmt.Sprintf("CREATE TRIGGER no_room BEFORE INSERT ON %s BEGIN SELECT RAISE(ABORT, 'no room'); END", table))
		return func() { run("DROP TRIGGER no_room") }
	}
}

func TestMessageThatIsOnDiskIsAcknowledgedThoughItsTurnCannotBeSaved(t *testing.T) {
	p, fill := crampedPuppet(t)
	fill("turns")
	p.send("Hello")
	if items := p.until("the failure", failed).Page.Items; len(items) != 2 || items[0].Text != "Hello" || items[1].Problem == nil {
		t.Errorf("got %+v, want the message and an error", items)
	}
	if len(p.commands) > 0 {
		t.Error("the agent got a message whose turn is not on the record")
	}
}

func TestRefusedMessageLeavesTheRunningTurnAlone(t *testing.T) {
	p, fill := crampedPuppet(t)
	p.send("First")
	p.expect("send", nil)
	p.until("everything to be saved", func(thread.Snapshot) bool { return true })
	fill("records")
	if p.engine.Send(id, thread.Message{ID: "second", Text: "Second"}, engine.Delivery{}) == nil {
		t.Error("a message that is not on disk was acknowledged")
	}
	p.host.Emit(thread.Heard{})
	if s := p.until("a snapshot", func(thread.Snapshot) bool { return true }); s.Thread.Status != thread.StatusWorking || len(s.State.Queue) > 0 {
		t.Errorf("the thread is %s with the queue %v, want it working and no queue", s.Thread.Status, s.State.Queue)
	}
}

func TestThreadReadsTheSameBeforeAndAfterThereIsRoom(t *testing.T) {
	p, fill := crampedPuppet(t)
	p.send("Hello")
	p.expect("send", nil)
	p.host.Emit(thread.ItemChanged{Key: "thought", Item: thread.Item{Kind: thread.ItemReasoning, Text: "Hm."}})
	makeRoom := fill("items")
	p.host.Emit(thread.ItemChanged{Key: "reply", Item: thread.Item{Kind: thread.ItemAssistant, Text: "Hello to you."}})
	read := func() (pages []thread.Page, rows []thread.Thread) {
		for _, filter := range []store.ItemFilter{{}, {Turn: 1}, {Before: 3}, {From: 3}} {
			p.must(p.engine.Items(id, filter, func(page thread.Page) { pages = append(pages, page) }))
		}
		update := p.engine.Unsaved()
		rows, _, err := p.store.Threads(store.ThreadFilter{}, 1)
		p.must(err)
		update(rows)
		return pages, rows
	}
	pages, rows := read()
	p.must(p.engine.Stop(id))
	if page := pages[0]; len(page.Items) != 3 || page.Items[1].Text != "Hello to you." || page.Turns[0].Folded != 1 || rows[0].Status != thread.StatusFailed {
		t.Errorf("got %+v and %+v, want the message, the reply and the error of a failed turn that folds its thought", page, rows)
	}
	makeRoom()
	if savedPages, savedRows := read(); !reflect.DeepEqual(pages, savedPages) || !reflect.DeepEqual(rows, savedRows) {
		t.Errorf("unsaved: %+v %+v\n  saved: %+v %+v", pages, rows, savedPages, savedRows)
	}
}
