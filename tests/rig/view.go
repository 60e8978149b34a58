package rig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"reins/thread"
)

// View is a thread as a client holds it: a snapshot with the changes since.
type View struct {
	Thread thread.Thread
	State  thread.State
	// Turns and Items are in order. Nested items are among them.
	Turns   []thread.Turn
	Items   []thread.Item
	Deleted bool
}

// Of returns the items of one kind.
func (v View) Of(kind thread.ItemKind) []thread.Item {
	return slices.DeleteFunc(slices.Clone(v.Items), func(item thread.Item) bool { return item.Kind != kind })
}

// Texts returns the text of each item of one kind.
func (v View) Texts(kind thread.ItemKind) []string {
	var texts []string
	for _, item := range v.Of(kind) {
		texts = append(texts, item.Text)
	}
	return texts
}

// Calls returns the tool calls.
func (v View) Calls() []thread.ToolCall {
	var calls []thread.ToolCall
	for _, item := range v.Of(thread.ItemTool) {
		calls = append(calls, *item.Call)
	}
	return calls
}

// LastTurn is the newest turn, or the zero turn.
func (v View) LastTurn() thread.Turn {
	if len(v.Turns) == 0 {
		return thread.Turn{}
	}
	return v.Turns[len(v.Turns)-1]
}

// Busy reports whether a turn is running.
func (v View) Busy() bool {
	return v.Thread.Status == thread.StatusWorking || v.LastTurn().Status == thread.TurnRunning
}

func (v View) String() string {
	var text strings.Builder
	line := func(name string, value any) {
		encoded, _ := json.Marshal(value)
		fmt.Fprintf(&text, "%s %.1200s\n", name, encoded)
	}
	line("thread", v.Thread)
	line("state", v.State)
	for _, turn := range v.Turns {
		line("turn", turn)
	}
	for _, item := range v.Items {
		line("item", item)
	}
	return text.String()
}

// Apply takes in a change. It never writes to a slice or call that an earlier copy of the view holds.
func (v *View) Apply(change thread.Change) error {
	switch {
	case change.Snapshot != nil:
		*v = View{Thread: change.Snapshot.Thread, State: change.Snapshot.State}
		v.add(change.Snapshot.Page)
	case change.Thread != nil:
		v.Thread = *change.Thread
	case change.State != nil:
		v.State = *change.State
	case change.Turn != nil:
		v.add(thread.Page{Turns: []thread.Turn{*change.Turn}})
	case change.Item != nil:
		v.add(thread.Page{Items: []thread.Item{*change.Item}})
	case change.Append != nil:
		return v.extend(*change.Append)
	case change.Drop != 0:
		v.Items = slices.DeleteFunc(slices.Clone(v.Items), func(item thread.Item) bool { return item.Seq == change.Drop })
	case change.Deleted:
		v.Deleted = true
	}
	return nil
}

func (v *View) extend(more thread.Append) error {
	at := slices.IndexFunc(v.Items, func(item thread.Item) bool { return item.Seq == more.Seq })
	if at < 0 {
		return fmt.Errorf("text was appended to item %d, which was never sent", more.Seq)
	}
	item := v.Items[at]
	if item.Call != nil {
		item.Call = new(*item.Call)
		item.Call.Output += more.Text
	} else {
		item.Text += more.Text
	}
	v.add(thread.Page{Items: []thread.Item{item}})
	return nil
}

func (v *View) add(page thread.Page) {
	v.Turns = merge(v.Turns, page.Turns, func(a, b thread.Turn) int { return cmp.Compare(a.Number, b.Number) })
	v.Items = merge(v.Items, page.Items, func(a, b thread.Item) int { return cmp.Compare(a.Seq, b.Seq) })
}

// merge returns a sorted list of both, in which a newer element replaces its equal.
func merge[T any](older, newer []T, compare func(a, b T) int) []T {
	all := slices.Concat(newer, older)
	slices.SortStableFunc(all, compare)
	return slices.CompactFunc(all, func(a, b T) bool { return compare(a, b) == 0 })
}
