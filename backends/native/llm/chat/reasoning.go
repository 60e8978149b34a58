package chat

import (
	"strings"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

// think keeps to the field that came first, as some servers fill two with the same text.
func (r *reader) think(field, text string) {
	if text == "" || r.field != "" && r.field != field {
		return
	}
	if r.field = field; r.thought == nil {
		r.thought = r.Open(llm.Reasoning)
	}
	r.Write(r.thought, text)
}

// addDetails joins OpenRouter's fragments into the blocks that it wants back.
func (r *reader) addDetails(fragments []object) {
	for _, fragment := range fragments {
		if r.thought == nil {
			r.thought = r.Open(llm.Reasoning)
		}
		kind, _ := fragment["type"].(string)
		field := strings.TrimPrefix(kind, "reasoning.")
		more, _ := fragment[field].(string)
		r.think("reasoning_details", more)
		var last object
		if len(r.details) > 0 {
			last = r.details[len(r.details)-1]
		}
		index, _ := fragment["index"].(float64)
		lastIndex, _ := last["index"].(float64)
		if field != "text" && field != "summary" || last["type"] != kind || index != lastIndex || isSigned(last) && more != "" {
			r.details = append(r.details, fragment)
			continue
		}
		text, _ := last[field].(string)
		for name, value := range fragment {
			if value != nil && value != "" {
				last[name] = value
			}
		}
		last[field] = text + more
	}
}

func isSigned(detail object) bool { return detail["signature"] != nil && detail["signature"] != "" }

// inline is the state of content that may open with reasoning in a tag, as Gemini's and many local models' does.
type inline struct {
	// tag is the one that is open, and past means that the rest is plain text.
	tag  string
	past bool
	// held may turn out to be part of a tag.
	held string
}

func (r *reader) split(more string) {
	in := &r.inline
	text := in.held + more
	in.held = ""
	if !in.past && in.tag == "" {
		start := strings.TrimLeft(text, " \r\n")
		for _, tag := range []string{"think", "thought"} {
			if rest, opens := strings.CutPrefix(start, "<"+tag+">"); opens {
				in.tag, text = tag, rest
			} else if strings.HasPrefix("<"+tag+">", start) {
				in.held = text
				return
			}
		}
		if in.past = in.tag == ""; in.past && r.thought != nil {
			text = strings.TrimLeft(text, "\r\n")
		}
	}
	if in.tag == "" {
		r.say(text)
		return
	}
	end := "</" + in.tag + ">"
	thought, rest, closed := strings.Cut(text, end)
	if at := strings.LastIndexByte(thought, '<'); !closed && at >= 0 && strings.HasPrefix(end, thought[at:]) {
		thought, in.held = thought[:at], thought[at:]
	}
	r.think(in.tag, thought)
	if closed {
		in.tag = ""
		r.split(rest)
	}
}

// flush lets go of what was held, and records what must go back with the reasoning.
func (r *reader) flush() {
	if held := r.inline.held; r.inline.tag != "" {
		r.think(r.inline.tag, held)
	} else if strings.TrimSpace(held) != "" {
		r.say(held)
	}
	r.inline.held = ""
	if r.thought == nil {
		return
	}
	origin := origin{Field: r.field}
	for _, detail := range r.details {
		if detail["format"] != "anthropic-claude-v1" || detail["type"] != "reasoning.text" || isSigned(detail) {
			origin.Details = append(origin.Details, wire.Opaque(detail))
		}
	}
	r.thought.Opaque = wire.Opaque(origin)
}
