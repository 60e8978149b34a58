package handoff

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"reins/backends/redact"
	"reins/store"
	"reins/thread"
)

// Span is a range of a thread's items, both ends included, and the agent's checklist at its end.
type Span struct {
	Thread    thread.Thread
	From, To  int64
	Checklist []thread.ChecklistStep
}

// Record is all that a handoff of a span could hold. Texts are read only for what is written.
type Record struct {
	db       *store.Store
	thread   string
	redactor *redact.Redactor
	// entries are oldest first. Those of an earlier handoff lead, so that a chain of threads keeps its first words.
	entries    []*entry
	inherited  thread.Item
	agentSpoke bool
}

// Read goes through a span, from where its context was last cleared.
func Read(db *store.Store, span Span, redactor *redact.Redactor) (*Record, error) {
	r := &Record{db: db, thread: span.Thread.ID, redactor: redactor}
	for _, step := range slices.Backward(span.Checklist) {
		r.entries = append(r.entries, &entry{Status: step.Status, Text: redactor.Redact(step.Text)})
	}
	for item, err := range db.Walk(r.thread, span.To, min(span.From, span.To)) {
		if err != nil {
			return nil, err
		}
		if item.Kind == thread.ItemCleared || item.Seq < span.From {
			break
		}
		r.addFiles(item, span.Thread.Workspace)
		if item.Kind == thread.ItemHandoff {
			r.inherit(item, len(span.Checklist) == 0)
		} else if item.Parent == 0 {
			r.add(item)
		}
	}
	slices.Reverse(r.entries)
	return r, nil
}

func (r *Record) add(item thread.Item) {
	e := entryOf(item, func(string) string { return "" })
	if e.From == "" && e.Outcome == "" {
		return
	}
	if e.unread = true; item.Call != nil && item.Call.Kind == thread.ToolShell {
		e.Command = item.Call.Title
	}
	r.entries = append(r.entries, &e)
	// The user's own commands do not fold.
	r.agentSpoke = r.agentSpoke || e.From == fromAgent || e.From == fromPlan || item.Call != nil && item.Folds
}

func (r *Record) addFiles(item thread.Item, workspace string) {
	if item.Call == nil || item.Call.Outcome != thread.OutcomeOK {
		return
	}
	for _, diff := range item.Call.Diffs {
		path := cmp.Or(diff.MovedTo, diff.Path)
		if inside, err := filepath.Rel(workspace, path); err == nil && filepath.IsLocal(inside) {
			path = inside
		}
		r.entries = append(r.entries, &entry{Item: item.Seq, File: path, Change: diff.Change})
	}
}

// inherit reads a handoff back, so that it shares the budget with what came after it.
func (r *Record) inherit(item thread.Item, withChecklist bool) {
	r.inherited = item
	for _, line := range slices.Backward(strings.Split(r.redactor.Redact(item.Text), "\n")) {
		e := &entry{Thread: item.From}
		if json.Unmarshal([]byte(line), e) == nil && (withChecklist || e.Status == "") {
			r.entries = append(r.entries, e)
		}
	}
}

// read fills in an entry's texts. They are redacted whole, before anything is cut.
func (r *Record) read(e *entry) error {
	if !e.unread {
		return nil
	}
	item, err := r.db.Item(r.thread, e.Item)
	if err == nil {
		*e = entryOf(item, r.redactor.Redact)
	}
	return err
}

// newest returns the entries that match, newest first.
func (r *Record) newest(match func(*entry) bool) (found []*entry) {
	for _, e := range slices.Backward(r.entries) {
		if match(e) {
			found = append(found, e)
		}
	}
	return found
}

// latestBy returns, newest first, the latest entry for each key but "".
func (r *Record) latestBy(key func(*entry) string) []*entry {
	seen := map[string]bool{"": true}
	return r.newest(func(e *entry) bool {
		first := !seen[key(e)]
		seen[key(e)] = true
		return first
	})
}
