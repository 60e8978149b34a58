package claude

import (
	"slices"

	"reins/backends/rawcall"
	"reins/thread"
)

// call is a use of a tool that has not finished. Its key is the harness's id for it.
type call struct {
	thread.ToolCall
	key, parent string
	input       object
	// request and result are the harness's own JSON.
	request, result []byte
	// hidden calls have no item: bookkeeping, questions and plans.
	hidden bool
	// refused is the outcome if the host did not allow the call.
	refused thread.Outcome
}

// track records a call, or its changed input or folder, and shows it.
func (s *session) track(key, parent, name string, input object, dir string) *call {
	described := describe(name, input, folders{dir, homeDir(s.env)})
	known := s.calls[key]
	if known != nil && known.Input == described.Input && known.Dir == described.Dir && slices.Equal(known.Paths, described.Paths) {
		return known
	}
	c := &call{ToolCall: described, key: key, parent: parent, input: input}
	c.hidden = name == questionTool || name == planTool || isBookkeeping(described, configDir(s.env), s.id)
	if known != nil {
		c.parent, c.hidden, c.request = known.parent, c.hidden && known.hidden, known.request
	}
	s.calls[key] = c
	s.show(c)
	return c
}

// snapshot is a copy of the call that the host may own.
func (c *call) snapshot() thread.ToolCall {
	snapshot := c.ToolCall
	snapshot.Paths, snapshot.Diffs = slices.Clone(c.Paths), slices.Clone(c.Diffs)
	return snapshot
}

func (s *session) show(c *call, images ...thread.Attachment) {
	if !c.hidden {
		item := thread.Item{Kind: thread.ItemTool, Call: new(c.snapshot()), Attachments: images, Raw: rawcall.Of(c.request, c.result)}
		s.emit(thread.ItemChanged{Key: c.key, ParentKey: c.parent, Item: item})
	}
}

// finish closes a call and, if it is a subagent's, the calls that it left unfinished.
func (s *session) finish(c *call, outcome thread.Outcome, images ...thread.Attachment) {
	c.Outcome = outcome
	delete(s.calls, c.key)
	for _, child := range s.calls {
		if child.parent == c.key && !child.Background {
			s.finish(child, thread.OutcomeInterrupted)
		}
	}
	s.show(c, images...)
}

// inBackground reports whether the call, or a subagent above it, may outlive the turn.
func (s *session) inBackground(c *call) bool {
	for range len(s.calls) {
		if c.Background || c.parent == "" {
			break
		}
		if c = s.calls[c.parent]; c == nil {
			return true // Only a subagent that was woken again works on after its call has finished.
		}
	}
	return c.Background
}
