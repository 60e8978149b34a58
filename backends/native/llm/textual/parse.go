package textual

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
)

const space = " \t\r\n"

// parse reads the calls with which the text opens, and returns what follows them.
func (r *reader) parse(text string, ownLine, truncated bool) (calls []llm.Part, after string) {
	rest, fenced := text, false
	eat := func(tokens ...string) (eaten bool) {
		for _, token := range tokens {
			if next, found := strings.CutPrefix(strings.TrimLeft(rest, space), token); found {
				rest, eaten = next, true
			}
		}
		return eaten
	}
	fenced = eat(fence)
	tagged := fenced && eat("tool_call")
	eat("json", "xml")
	tagged = eat(callTag) || tagged
	if tagged && eat(fence) {
		eat("json")
		fenced = true
	}
	eat("[")
	for strings.HasPrefix(strings.TrimLeft(rest, space), "{") {
		var object string
		object, rest = cutObject(strings.TrimLeft(rest, space), truncated)
		if !tagged && !r.meant(object) {
			return nil, ""
		}
		calls = append(calls, toCall(object))
		eat(",")
	}
	if calls == nil {
		// What is no JSON at all still goes back to the model as a mistake, unless the tag was only spoken of.
		body, after, closed := strings.Cut(rest, callEnd)
		if !tagged || !ownLine || !closed && !truncated && strings.TrimSpace(body) != "" {
			return nil, ""
		}
		return []llm.Part{{Tool: "tool_call", Text: strings.TrimSpace(body)}}, after
	}
	eat("]", "}")
	if fenced && eat(fence) {
		fenced = false
	}
	if eat(callEnd); fenced {
		eat(fence)
	}
	// JSON without the tag is an example, unless nothing but more of it follows.
	if next := strings.TrimLeft(rest, space); !tagged && next != "" && !strings.HasPrefix(next, resultTag) {
		if more, _ := r.parse(next, true, truncated); more == nil {
			return nil, ""
		}
	}
	return calls, rest
}

// meant reports whether JSON without the tag is a call: it names a tool, and is not repeated from a result.
func (r *reader) meant(object string) bool {
	name := gjson.Get(object, "name").Str
	if !gjson.Get(object, "arguments").Exists() || !slices.ContainsFunc(r.request.Tools, func(tool llm.Tool) bool { return tool.Name == name }) {
		return false
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	object = squeeze(object)
	return !slices.ContainsFunc(r.request.Messages, func(message *llm.Message) bool {
		return slices.ContainsFunc(message.Of(llm.Result), func(result llm.Part) bool {
			return strings.Contains(result.Text, `"arguments"`) && strings.Contains(squeeze(result.Text), object)
		})
	})
}

// cutObject takes the JSON object with which the text starts. It escapes line breaks within strings, and adds the
// outermost brace if only that is missing. A tag within a string is the string's, unless the string never ends.
func cutObject(text string, truncated bool) (object, rest string) {
	var out strings.Builder
	depth, quoted, at := 0, false, 0
	for ; at < len(text) && (at == 0 || depth > 0); at++ {
		c := text[at]
		if !quoted && (strings.HasPrefix(text[at:], callEnd) || strings.HasPrefix(text[at:], callTag) || strings.HasPrefix(text[at:], fence)) {
			break
		}
		switch {
		case quoted && c == '\\' && at+1 < len(text):
			out.WriteByte(c)
			at++
			c = text[at]
		case quoted && c < ' ':
			fmt.Fprintf(&out, `\u%04x`, c)
			continue
		case c == '"':
			quoted = !quoted
		case !quoted && c == '{':
			depth++
		case !quoted && c == '}':
			depth--
		}
		out.WriteByte(c)
	}
	if end := strings.Index(text, callEnd); quoted && end >= 0 && !truncated {
		return strings.TrimSpace(text[:end]), text[end:]
	}
	if depth == 1 && !quoted && (!truncated || at < len(text)) {
		out.WriteByte('}')
	}
	return out.String(), text[at:]
}

// toCall leaves arguments that are not JSON as they are, for the tool to refuse.
func toCall(object string) llm.Part {
	call := llm.Part{Tool: cmp.Or(gjson.Get(object, "name").Str, "tool_call"), Text: object}
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(object), &fields) != nil {
		if _, arguments, found := strings.Cut(object, `"arguments":`); found && !json.Valid([]byte(arguments)) {
			call.Text = strings.TrimSpace(arguments)
		}
		return call
	}
	for _, name := range []string{"arguments", "parameters", "args", "input"} {
		if arguments := gjson.ParseBytes(fields[name]); arguments.Exists() {
			call.Text = cmp.Or(arguments.String(), "{}") // A string holds the object's text.
			return call
		}
	}
	// The arguments stand beside the name.
	delete(fields, "name")
	flat, _ := json.Marshal(fields)
	call.Text = string(flat)
	return call
}
