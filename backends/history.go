package backends

import (
	"context"

	"reins/thread"
)

// History is a harness's own record of its sessions, made in Reins or not. Nothing here writes to it or starts the harness.
type History interface {
	// Transcripts lists the sessions without reading them. It returns those it found together with any error.
	Transcripts(env []string) ([]Transcript, error)
	// ResumeCommand goes on with a session in the user's terminal, whose environment is env.
	ResumeCommand(env []string, dir, handle string) string
}

// Transcript is one session on disk.
type Transcript struct {
	// Handle is what Options.Resume takes. No other session of any harness has the same.
	Handle string
	Path   string
	Size   int64
	// Stamp changes whenever the session does.
	Stamp      string
	ModifiedAt int64
	Archived   bool
	// Read gives take the turns of the live branch, oldest first, until it returns an error.
	Read func(ctx context.Context, take func(*PastTurn) error, report func(Flaw)) error
}

// Flaw is something in a transcript that could not be read.
type Flaw struct {
	Path string `json:"path"`
	// Line counts from 1. It is 0 for the whole file.
	Line  int    `json:"line,omitempty"`
	Cause string `json:"cause"`
}

// PastTurn is a turn of a transcript. Of the Turn, a backend fills in the model, effort, status, times and usage.
type PastTurn struct {
	thread.Turn
	// Key names the turn at every reading, also in a fork of its session.
	Key string
	// Own means that Reins sent its message.
	Own   bool
	Items []*PastItem
	// Dir, Title, Checklist and Context are the session's.
	Dir, Title string
	Checklist  []thread.ChecklistStep
	Context    thread.ContextFill
}

// PastItem is an item with its time. A call that is still running counts as interrupted.
type PastItem struct {
	thread.Item
	// Images are in base64.
	Images   []string
	Children []*PastItem
}

// Add appends an item that came at that time.
func (t *PastTurn) Add(at int64, item thread.Item) *PastItem {
	item.At, t.EndedAt = at, max(t.EndedAt, at)
	t.Items = append(t.Items, &PastItem{Item: item})
	return t.Items[len(t.Items)-1]
}

// Nest puts a subagent's turn under its call.
func (t *PastTurn) Nest(call *PastItem, work *PastTurn) {
	for _, spent := range work.Spent {
		t.Spend(spent.At, spent.Model, spent.Usage)
	}
	for _, item := range work.Items {
		if item.Kind != thread.ItemUser {
			call.Children = append(call.Children, item)
		}
	}
}
