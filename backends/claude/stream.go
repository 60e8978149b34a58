package claude

import (
	"slices"
	"strings"

	"reins/thread"
)

// stream is the model call that the main agent is streaming.
type stream struct {
	messageID string
	previews  []preview
	// lastText is the main agent's latest whole text in this turn.
	lastText string
}

// preview is an item built from deltas. The whole block replaces it.
type preview struct {
	key   string
	index int
	kind  thread.ItemKind
	whole bool
}

func (s *session) onStream(e *event) {
	if e.Parent != "" {
		return
	}
	switch step := &e.Stream; step.Type {
	case "content_block_delta":
		s.onDelta(step)
	case "message_start":
		s.beginRun()
		s.beginMessage(step.Message.ID)
		s.saveSession()
		s.meter.note(step.Message.Usage)
		s.meter.call = step.Message
	case "message_delta":
		s.meter.note(step.Usage)
		s.meter.call.Usage.merge(step.Usage)
	case "message_stop":
		if e.Abandoned != nil && e.Abandoned.MessageID == s.stream.messageID {
			s.dropPreviews(func(p preview) bool { return p.index >= e.Abandoned.From })
		}
		s.reportContext()
		s.reportStep(s.meter.call)
	}
}

// beginMessage drops what a broken stream left unfinished.
func (s *session) beginMessage(id string) {
	s.dropPreviews(func(p preview) bool { return !p.whole })
	s.stream.messageID, s.stream.previews = id, nil
}

func (s *session) dropPreviews(abandoned func(preview) bool) {
	s.stream.previews = slices.DeleteFunc(s.stream.previews, func(p preview) bool {
		if abandoned(p) {
			s.emit(thread.ItemDropped{Key: p.key})
		}
		return abandoned(p)
	})
}

func (s *session) onDelta(step *streamEvent) {
	kind, text := thread.ItemAssistant, step.Delta.Text
	if text == "" {
		kind, text = thread.ItemReasoning, step.Delta.Thinking
	}
	if text == "" {
		s.heard()
		return
	}
	for _, p := range s.stream.previews {
		if p.index == step.Index && !p.whole {
			s.emit(thread.TextAdded{Key: p.key, Text: text})
			return
		}
	}
	key := s.addItem("", thread.Item{Kind: kind, Text: text, Streaming: true})
	s.stream.previews = append(s.stream.previews, preview{key: key, index: step.Index, kind: kind})
}

// syntheticModel marks a message that the harness wrote itself.
const syntheticModel = "<synthetic>"

func (s *session) onAssistant(e *event) {
	if e.Error != "" || e.CommandOutcome.Kind == "failed" {
		// The turn's problem, or the subagent's failed call, shows the text.
		if e.Parent == "" && s.turn != nil {
			s.turn.failure = e
		}
		return
	}
	// A command that runs as a subagent has no call to nest under, and the harness then repeats its last words.
	if text := e.Message.Content.text(); strings.HasPrefix(e.Parent, "forked-command-") {
		s.stream.lastText = text
	} else if e.Message.Model == syntheticModel && text != "" && strings.TrimSpace(text) == strings.TrimSpace(s.stream.lastText) {
		return
	}
	if e.Parent == "" && e.Message.Model != syntheticModel {
		s.beginRun()
		s.saveSession()
		s.turn.failure = nil
		if e.Message.ID != s.stream.messageID { // The harness fell back to a call without a stream.
			s.beginMessage(e.Message.ID)
			s.meter.note(e.Message.Usage)
		}
	}
	if e.Message.ID != s.meter.call.ID { // It was not streamed to us.
		s.reportStep(e.Message)
	}
	for _, block := range e.Message.Content {
		s.onBlock(e.Parent, block)
	}
}

func (s *session) onBlock(parent string, block block) {
	switch block.Type {
	case "text":
		s.onText(parent, thread.Item{Kind: thread.ItemAssistant, Text: block.Text})
	case "thinking":
		s.onText(parent, thread.Item{Kind: thread.ItemReasoning, Text: block.Thinking})
	case "tool_use":
		if block.ID == "" { // Under an empty key, all that has no parent would nest in it.
			block.ID = s.newKey()
		}
		if s.calls[block.ID] == nil {
			s.track(block.ID, parent, block.Name, block.Input, s.dir)
		}
		s.calls[block.ID].request = block.raw
	case "redacted_thinking":
		s.heard()
	default:
		s.addItem(parent, thread.Item{Kind: thread.ItemRaw, Text: block.Type, Raw: string(block.raw)})
	}
}

func (s *session) onText(parent string, item thread.Item) {
	if item.Text == "" {
		return
	}
	if parent == "" {
		if item.Kind == thread.ItemAssistant {
			s.stream.lastText = item.Text
		}
		for i, p := range s.stream.previews {
			if p.kind == item.Kind && !p.whole {
				s.stream.previews[i].whole = true
				s.emit(thread.ItemChanged{Key: p.key, Item: item})
				return
			}
		}
	}
	s.addItem(parent, item)
}
