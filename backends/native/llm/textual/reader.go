package textual

import (
	"slices"
	"strings"
	"unicode"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

const (
	callTag, callEnd     = "<tool_call>", "</tool_call>"
	resultTag, resultEnd = "<tool_result", "</tool_result>"
	fence                = "```"
)

// reader shows a reply's text as it comes, up to what may be a call. From there on it waits for the end.
type reader struct {
	request llm.Request
	delta   func(llm.Delta)
	last    llm.Delta

	text strings.Builder
	// scanned is how much of the text is known to be prose, and shown how much of that has been passed on.
	scanned, shown int
	said           strings.Builder
	waiting        bool
	// fenced means inside a code block, which the next fence closes.
	fenced bool
}

func (r *reader) add(delta llm.Delta) {
	if delta.Kind != llm.Text {
		r.emit(delta.Kind, delta.Text)
		return
	}
	r.text.WriteString(delta.Text)
	r.waiting = r.waiting || r.scan(false)
	r.show(r.trimmed())
}

func (r *reader) emit(kind llm.Kind, text string) {
	if text != "" && kind != r.last.Kind {
		r.last.Block, r.last.Kind = r.last.Block+1, kind
	}
	r.delta(llm.Delta{Block: r.last.Block, Kind: kind, Text: text})
}

// trimmed is where the prose ends, without the space that may lead up to a call.
func (r *reader) trimmed() int {
	return r.shown + len(strings.TrimRightFunc(r.text.String()[r.shown:r.scanned], unicode.IsSpace))
}

func (r *reader) show(end int) {
	text := r.text.String()[r.shown:end]
	r.shown = end
	r.said.WriteString(text)
	r.emit(llm.Text, text)
}

// scan moves over prose, and reports whether it stopped at what opens a call or a result.
func (r *reader) scan(ended bool) bool {
	for text := r.text.String(); r.scanned < len(text); {
		rest := text[r.scanned:]
		opens, unsure := r.opening(text[:r.scanned], rest)
		if opens || unsure && !ended {
			return opens
		}
		r.skip()
	}
	return false
}

func (r *reader) skip() {
	text := r.text.String()
	if strings.HasPrefix(text[r.scanned:], fence) && startsLine(text[:r.scanned]) {
		r.fenced, r.scanned = !r.fenced, r.scanned+len(fence)-1
	}
	r.scanned++
}

func startsLine(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// opening is unsure of a text that is too short to tell. A tag in backticks is only spoken of.
func (r *reader) opening(before, rest string) (opens, unsure bool) {
	if !strings.ContainsRune("<`{", rune(rest[0])) || strings.HasSuffix(before, "`") || rest[0] != '<' && !startsLine(before) {
		return false, false
	}
	window := rest[:min(len(rest), 200)]
	start := strings.Join(strings.Fields(window), "")
	if rest[0] == '`' && r.fenced {
		return false, len(rest) < len(fence)
	}
	try := func(opener string) {
		opens, unsure = opens || strings.HasPrefix(start, opener), unsure || window == rest && strings.HasPrefix(opener, start)
	}
	try(resultTag)
	try(fence + "tool_call")
	for _, wrapper := range []string{"", fence, fence + "json", fence + "xml"} {
		try(wrapper + callTag)
		try(wrapper + `{"name":"`)
	}
	return opens, unsure
}

// finish shows the rest of the prose, and returns the reply with its calls as parts.
func (r *reader) finish(reply llm.Reply) *llm.Message {
	var calls []llm.Part
	text := r.text.String()
	for r.scan(true) {
		rest := text[r.scanned:]
		if strings.HasPrefix(rest, resultTag) {
			if calls != nil { // The model has made up a result, and all that follows rests on it.
				break
			}
			if _, after, closed := strings.Cut(rest, resultEnd); closed {
				r.scanned = len(text) - len(after)
				continue
			}
		}
		found, after := r.parse(rest, startsLine(text[:r.scanned]), reply.Truncated)
		if found == nil || inReasoning(after) {
			r.skip()
			continue
		}
		r.show(r.trimmed())
		calls = append(calls, found...)
		r.scanned = len(text) - len(after)
		r.shown = r.scanned
	}
	if calls == nil {
		r.show(r.scanned)
	} else {
		r.show(r.trimmed())
	}

	var parts []llm.Part
	if r.said.Len() > 0 {
		parts = append(parts, llm.Part{Kind: llm.Text, Text: r.said.String()})
	}
	for _, call := range calls {
		call.Kind, call.ID = llm.Call, wire.NewCallID()
		parts = append(parts, call)
	}
	if texts := reply.Message.Of(llm.Text); texts != nil && parts != nil {
		parts[0].Opaque = texts[0].Opaque
	}
	// A server may itself have read the calls out of the text.
	return &llm.Message{Role: llm.Assistant, Parts: slices.Concat(reply.Message.Of(llm.Reasoning), parts, reply.Message.Of(llm.Call))}
}

// inReasoning reports whether the text ends reasoning that it did not begin. Some templates open that for the model.
// Within a call's arguments the tag would be followed by an escape or a quote.
func inReasoning(after string) bool {
	before, rest, ends := strings.Cut(after, "</think>")
	return ends && !strings.Contains(before, "<think>") && (rest == "" || rest[0] == '\n' || !strings.Contains(before, callTag))
}
