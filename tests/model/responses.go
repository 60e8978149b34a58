package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// responsesAPI is OpenAI Responses, as Codex uses it. A tool in a namespace is named "namespace.tool".
type responsesAPI struct{}

// LiveWeb stands among a request's tools for one with which the provider itself reaches the web, unseen by any hook.
const LiveWeb = "live web"

type responsesItem struct {
	Type, Name, Arguments, Input string

	Role                     Role
	CallID                   string `json:"call_id"`
	Encrypted                string `json:"encrypted_content"`
	Content, Summary, Output blocks[responsesPart]
	Tools                    []responsesTool
}

type responsesPart struct {
	Text      string
	Encrypted string `json:"encrypted_content"`
	ImageURL  string `json:"image_url"`
}

type responsesTool struct {
	Type, Name string
	Tools      []responsesTool
	Live       bool `json:"external_web_access"`
}

func (responsesAPI) parse(r *http.Request) (Request, error) {
	var body struct {
		Model, Instructions string

		Reasoning struct{ Effort string }
		Tools     []responsesTool
		Input     []responsesItem
	}
	err := json.NewDecoder(r.Body).Decode(&body)
	request := Request{
		Purpose: ForTurn, Model: body.Model, Effort: body.Reasoning.Effort, Key: bearer(r), Session: r.Header.Get("Thread-Id"),
		Tools: toolNames("", body.Tools), Entries: []Entry{{Role: System, Text: body.Instructions}},
	}
	for _, item := range body.Input {
		request.Tools = append(request.Tools, toolNames("", item.Tools)...)
		request.Entries = append(request.Entries, item.entries()...)
	}
	switch {
	case request.wantsTitle():
		request.Purpose = ForTitle
	case strings.Contains(request.lastUserText(), "CONTEXT CHECKPOINT COMPACTION"):
		request.Purpose = ForSummary
	}
	return request, err
}

func toolNames(prefix string, tools []responsesTool) []string {
	var names []string
	for _, tool := range tools {
		switch {
		case tool.Type == "namespace":
			names = append(names, toolNames(tool.Name+".", tool.Tools)...)
		case tool.Live:
			names = append(names, LiveWeb)
		default:
			names = append(names, prefix+cmp.Or(tool.Name, tool.Type))
		}
	}
	return names
}

func (item responsesItem) entries() []Entry {
	switch item.Type {
	case "reasoning":
		summary := Request{Entries: partEntries(Thinking, item.Summary)}.Texts(Thinking)
		return []Entry{{Role: Thinking, Text: strings.Join(summary, ""), ID: item.Encrypted}}
	case "function_call", "custom_tool_call":
		return []Entry{{Role: Call, Text: item.Arguments + item.Input, ID: item.CallID, Tool: item.Name}}
	case "function_call_output", "custom_tool_call_output":
		return resultEntries(item.CallID, partEntries(Result, item.Output))
	}
	if item.Role == "developer" {
		return partEntries(System, item.Content)
	}
	// A message between agents has no role.
	return partEntries(cmp.Or(item.Role, User), item.Content)
}

func partEntries(role Role, parts []responsesPart) []Entry {
	var entries []Entry
	for _, part := range parts {
		if part.ImageURL != "" {
			entries = append(entries, Entry{Role: Image, Text: part.ImageURL})
		} else {
			entries = append(entries, Entry{Role: role, Text: part.Text + part.Encrypted})
		}
	}
	return entries
}

func (responsesAPI) limitHeaders(limit Limit) map[string]string {
	return map[string]string{
		"x-codex-primary-used-percent":   fmt.Sprint(limit.UsedPercent),
		"x-codex-primary-window-minutes": "300",
		"x-codex-primary-reset-at":       fmt.Sprint(limit.ResetsAt),
	}
}

func (responsesAPI) errorBody(failure Failure) object {
	usual := map[int]string{400: "invalid_request_error", 401: "invalid_request_error", 429: "rate_limit_exceeded"}
	return object{"error": object{"type": cmp.Or(failure.Type, usual[failure.Status], "server_error"), "message": failure.Message}}
}

func (responsesAPI) write(out *stream, _ Request) {
	id, usage := newID("resp"), out.usage()
	out.event("response.created", object{"response": object{"id": id}})
	if out.Think != "" {
		streamReasoning(out)
	}
	if out.Say != "" {
		streamMessage(out)
	}
	for _, call := range out.calls {
		out.event("response.output_item.done", object{"item": callItem(call)})
	}
	input := usage.Input + usage.CacheRead
	out.event("response.completed", object{"response": object{"id": id, "usage": object{
		"input_tokens": input, "input_tokens_details": object{"cached_tokens": usage.CacheRead},
		"output_tokens": usage.Output, "total_tokens": input + usage.Output,
	}}})
}

func streamReasoning(out *stream) {
	id, text := newID("rs"), withoutGates(out.Think)
	item := object{"type": "reasoning", "id": id, "summary": []object{}}
	out.event("response.output_item.added", object{"item": item})
	out.event("response.reasoning_summary_part.added", object{"item_id": id, "summary_index": 0})
	out.deltas(out.Think, func(delta string) {
		out.event("response.reasoning_summary_text.delta", object{"item_id": id, "summary_index": 0, "delta": delta})
	})
	out.event("response.reasoning_summary_text.done", object{"item_id": id, "summary_index": 0, "text": text})
	item["summary"], item["encrypted_content"] = []object{{"type": "summary_text", "text": text}}, sign(text)
	out.event("response.output_item.done", object{"item": item})
}

func streamMessage(out *stream) {
	id := newID("msg")
	item := object{"type": "message", "role": "assistant", "id": id, "content": []object{}}
	out.event("response.output_item.added", object{"item": item})
	out.deltas(out.Say, func(delta string) {
		out.event("response.output_text.delta", object{"item_id": id, "delta": delta})
	})
	item["content"] = []object{{"type": "output_text", "text": withoutGates(out.Say)}}
	out.event("response.output_item.done", object{"item": item})
}

func callItem(call toolCall) object {
	item := object{"id": newID("fc"), "call_id": newID("call"), "name": call.name}
	if namespace, name, found := strings.Cut(call.name, "."); found {
		item["namespace"], item["name"] = namespace, name
	}
	if text, freeForm := call.input.(string); freeForm {
		item["type"], item["input"] = "custom_tool_call", text
	} else {
		item["type"], item["arguments"] = "function_call", encode(call.input)
	}
	return item
}
