package codex

import (
	"cmp"
	"encoding/json"
	"strings"

	"reins/thread"
)

const paragraph = "\n\n"

// text is an item that is still streaming.
type text struct {
	key     string
	kind    thread.ItemKind
	content strings.Builder
}

func (s *session) changeItem(a *agent, raw json.RawMessage, completed bool) {
	switch it := decode[item](raw); it.Type {
	case "userMessage":
		s.closeTexts(a) // A steer cuts the stream, and its items never complete.
		if completed && a == s.root {
			s.save()
		}
	case "agentMessage", "plan", "reasoning":
		if completed {
			s.completeText(a, it)
		} else {
			s.emit(thread.Heard{})
		}
	case "contextCompaction":
		s.changeCompaction(a, it.ID, completed)
	case "commandExecution", "fileChange", "mcpToolCall", "imageView", "webSearch", "imageGeneration":
		s.changeCall(a, it, raw, completed)
	case "subAgentActivity", "collabAgentToolCall":
		s.changeDelegation(a, it)
	case "sleep", "hookPrompt", "functionCallOutput":
		s.emit(thread.Heard{})
	default:
		key := s.takeText(a, it.ID).key
		if !completed {
			a.texts[it.ID] = &text{key: key, kind: thread.ItemRaw}
		}
		s.show(a, key, thread.Item{Kind: thread.ItemRaw, Text: cmp.Or(it.Type, "unknown"), Raw: string(raw)})
	}
}

// addText shows an item with its first text, so one that stays empty never appears.
func (s *session) addText(a *agent, id string, kind thread.ItemKind, delta string) {
	if delta == "" || !a.running {
		return
	}
	t := a.texts[id]
	if t == nil {
		t = &text{key: s.newKey(), kind: kind}
		a.texts[id] = t
		s.show(a, t.key, thread.Item{Kind: kind, Text: delta, Streaming: true})
	} else {
		s.emit(thread.TextAdded{Key: t.key, Text: delta})
	}
	t.content.WriteString(delta)
}

// takeText removes an open item, or makes one for an id that has not streamed.
func (s *session) takeText(a *agent, id string) *text {
	t := a.texts[id]
	if t == nil {
		return &text{key: s.newKey()}
	}
	delete(a.texts, id)
	return t
}

func (s *session) completeText(a *agent, it item) {
	t := s.takeText(a, it.ID)
	whole := thread.Item{Kind: thread.ItemAssistant, Text: cmp.Or(it.Text, strings.Join(it.Summary, paragraph), strings.Join(it.Content, paragraph), t.content.String())}
	switch {
	case len(it.Questions) > 0:
		s.show(a, t.key, thread.Item{Kind: thread.ItemQuestion, Questions: asyncQuestions(it)})
		s.emit(thread.ReplyWanted{Key: t.key})
		return
	case whole.Text == "":
		return
	case it.Type == "reasoning":
		whole.Kind = thread.ItemReasoning
	case it.Type == "plan":
		whole.Kind = thread.ItemPlan
		if a == s.root {
			s.plan = t.key
		}
	default:
		a.answer = whole.Text
	}
	s.show(a, t.key, whole)
}

func asyncQuestions(it item) (questions []thread.Question) {
	for _, asked := range it.Questions {
		question := thread.Question{Text: asked.Title}
		for _, option := range asked.Options {
			question.Options = append(question.Options, thread.Option{Label: option})
		}
		questions = append(questions, question)
	}
	return questions
}

func (s *session) changeCompaction(a *agent, id string, completed bool) {
	key := s.takeText(a, id).key
	if !completed {
		a.texts[id] = &text{key: key, kind: thread.ItemCompaction}
	}
	s.show(a, key, thread.Item{Kind: thread.ItemCompaction, Streaming: !completed})
}

// closeTexts keeps what was cut short, but not the mark of a compaction that did not happen.
func (s *session) closeTexts(a *agent) {
	for _, t := range a.texts {
		if t.kind == thread.ItemCompaction {
			s.emit(thread.ItemDropped{Key: t.key})
		} else if t.kind != thread.ItemRaw {
			s.show(a, t.key, thread.Item{Kind: t.kind, Text: t.content.String()})
		}
	}
	clear(a.texts)
}

// dropTexts withdraws the output of a stream that broke, since the retry starts it afresh.
func (s *session) dropTexts(a *agent) {
	for id, t := range a.texts {
		if t.content.Len() > 0 {
			s.emit(thread.ItemDropped{Key: t.key})
			delete(a.texts, id)
		}
	}
}
