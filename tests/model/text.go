package model

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

var (
	listedTools = regexp.MustCompile(`(?m)^<tools>\n((?:\{.*\n)+)</tools>`)
	textCall    = regexp.MustCompile(`(?s)<tool_call>\s*(.*?)\s*(?:</tool_call>|$)`)
	textResult  = regexp.MustCompile(`(?s)<tool_result name="[^>]*>\n(.*?)\n?</tool_result>`)
)

// withTextTools reads the text protocol, if the system prompt teaches it, into tools, calls and results.
func (r Request) withTextTools() Request {
	list := listedTools.FindStringSubmatch(strings.Join(r.Texts(System), "\n"))
	if list == nil || len(r.Tools) > 0 {
		return r
	}
	r.TextTools = true
	for line := range strings.Lines(list[1]) {
		var tool struct{ Name string }
		r.flawIf(json.Unmarshal([]byte(line), &tool) != nil, "a listed tool is not JSON: "+line)
		r.Tools = append(r.Tools, tool.Name)
	}
	var entries []Entry
	for _, entry := range r.Entries {
		r.flawIf(entry.Role == Call || entry.Role == Result, "the text protocol is mixed with the tool API")
		switch entry.Role {
		case Assistant:
			entries = append(entries, carve(entry, textCall, Call)...)
		case User:
			entries = append(entries, carve(entry, textResult, Result)...)
		default:
			entries = append(entries, entry)
		}
	}
	numbers := map[Role]int{}
	for i := range entries {
		if entry := &entries[i]; entry.Role == Call || entry.Role == Result {
			numbers[entry.Role]++
			entry.ID = fmt.Sprint("text_", numbers[entry.Role])
			var call struct {
				Name      string
				Arguments json.RawMessage
			}
			if entry.Role == Call && json.Unmarshal([]byte(entry.Text), &call) == nil {
				entry.Tool, entry.Text = call.Name, string(call.Arguments)
			}
		}
	}
	r.Entries = entries
	return r
}

// carve splits an entry into the pattern's matches, which get the role, and the text around them.
func carve(entry Entry, pattern *regexp.Regexp, role Role) []Entry {
	var entries []Entry
	for rest := entry.Text; rest != ""; {
		at := pattern.FindStringSubmatchIndex(rest)
		around := rest
		if at != nil {
			around = rest[:at[0]]
		}
		if around = strings.TrimSpace(around); around != "" {
			entries = append(entries, Entry{Role: entry.Role, Text: around})
		}
		if at == nil {
			break
		}
		entries, rest = append(entries, Entry{Role: role, Text: rest[at[2]:at[3]]}), rest[at[1]:]
	}
	return entries
}

// inText returns the reply with its calls written as text, in deltas that split the tags.
func (r reply) inText() reply {
	for i, call := range r.calls {
		if r.Say != "" {
			r.Say += "\n"
		}
		r.Say += "<tool_call>\n{\"name\": " + encode(call.name) + ", \"arguments\": " + call.arguments()
		if !r.Truncated || i < len(r.calls)-1 {
			r.Say += "}\n</tool_call>"
		}
		r.Chunk = 7
	}
	r.calls = nil
	return r
}
