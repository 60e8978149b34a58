package fuzzing

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"testing"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// CheckItem fails the test for an item that the store, the views or an export could not use.
func CheckItem(t *testing.T, item thread.Item) {
	t.Helper()
	kinds := []thread.ItemKind{
		thread.ItemUser, thread.ItemAssistant, thread.ItemReasoning, thread.ItemTool, thread.ItemPlan, thread.ItemQuestion,
		thread.ItemCompaction, thread.ItemCleared, thread.ItemNotice, thread.ItemError, thread.ItemRaw,
	}
	valid := slices.Contains(kinds, item.Kind) && (item.Kind == thread.ItemTool) == (item.Call != nil) && (item.Kind != thread.ItemError || item.Problem != nil)
	if call := item.Call; call != nil {
		valid = valid && slices.Contains([]thread.ToolKind{
			thread.ToolShell, thread.ToolRead, thread.ToolEdit, thread.ToolSearch, thread.ToolWeb, thread.ToolMCP, thread.ToolAgent, thread.ToolOther,
		}, call.Kind)
		for _, diff := range call.Diffs {
			valid = valid && slices.Contains([]thread.FileChange{thread.FileAdded, thread.FileUpdated, thread.FileDeleted}, diff.Change)
		}
	}
	if encoded, err := json.Marshal(item); !valid || err != nil {
		t.Errorf("not a valid item: %s, %v", encoded, err)
	}
}

// Host allows every call, and fails the test for an event that breaks the contract of a backend.
type Host struct {
	T *testing.T

	mu      sync.Mutex
	working bool
	said    []string
}

// Emit implements backends.Host.
func (h *Host) Emit(event thread.Event) {
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := json.Marshal(event)
	valid := err == nil
	switch event := event.(type) {
	case thread.TurnStarted:
		valid, h.working = !h.working, true
	case thread.TurnEnded:
		valid, h.working = h.working && (event.Status != thread.TurnFailed || event.Problem != nil), false
	case thread.ItemChanged:
		CheckItem(h.T, event.Item)
		valid, h.said = event.Key != "", append(h.said, event.Item.Text)
	case thread.TextAdded:
		h.said = append(h.said, event.Text)
	case thread.SessionEnded:
		h.said = append(h.said, event.Problem.Error()+event.Problem.Detail)
	}
	if !valid {
		h.T.Errorf("not a valid event here: %T%+v", event, event)
	}
}

// Expect fails the test unless an item, or the end of the session, has told of that text.
func (h *Host) Expect(text string) {
	h.T.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.ContainsFunc(h.said, func(said string) bool { return strings.Contains(said, text) }) {
		h.T.Errorf("%q was not shown", text)
	}
}

// Decide implements backends.Host.
func (h *Host) Decide(_ context.Context, call backends.Proposal) (thread.Answer, error) {
	CheckItem(h.T, thread.Item{Kind: thread.ItemTool, Call: &call.Call})
	return thread.Answer{Accept: true}, nil
}

// Ask implements backends.Host.
func (*Host) Ask(context.Context, string, []thread.Question) (thread.Answer, error) {
	return thread.Answer{Accept: true, Answers: [][]string{{"Yes"}}}, nil
}

// ProposePlan implements backends.Host.
func (*Host) ProposePlan(context.Context, string, string) (thread.Answer, error) {
	return thread.Answer{Accept: true}, nil
}

// Keep implements backends.Host.
func (*Host) Keep(name string, _ []byte) (thread.Attachment, error) {
	return thread.Attachment{ID: "kept", Name: name}, nil
}

// Seq implements backends.Host.
func (*Host) Seq(string) int64 { return 0 }

// Panicky is a host with a fault in the showing of any item and the judging of any call.
type Panicky struct{ *Host }

// Emit implements backends.Host.
func (p Panicky) Emit(event thread.Event) {
	if changed, is := event.(thread.ItemChanged); is && changed.Item.Call == nil {
		panic("planted")
	}
	p.Host.Emit(event)
}

// Decide implements backends.Host.
func (Panicky) Decide(context.Context, backends.Proposal) (thread.Answer, error) { panic("planted") }

// Harness starts a process that prints the lines, and then takes whatever it is sent.
func Harness(t testing.TB, lines ...string) *proc.Process {
	process, err := proc.Start(proc.Command{
		Label: "The harness", Path: "/bin/sh", Args: append([]string{"-c", `printf '%s\n' "$@"; while read -r _; do :; done`, "sh"}, lines...), Dir: t.TempDir(),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Stop)
	return process
}
