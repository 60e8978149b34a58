package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// messagesAPI is Anthropic Messages.
type messagesAPI struct{}

type messagesBlock struct {
	Type, Text, Thinking, Signature, ID, Name string

	Input     json.RawMessage
	ToolUseID string `json:"tool_use_id"`
	IsError   bool   `json:"is_error"`
	Content   blocks[messagesBlock]
	Encrypted string `json:"encrypted_content"`
	URL       string
	Citations []struct {
		URL   string
		Index string `json:"encrypted_index"`
	}
	Source struct {
		MediaType string `json:"media_type"`
		Data      string
	}
}

func (messagesAPI) parse(r *http.Request, data []byte) (Request, error) {
	var body struct {
		Model     string
		Stream    bool
		MaxTokens int                     `json:"max_tokens"`
		Output    struct{ Effort string } `json:"output_config"`
		System    blocks[messagesBlock]
		Tools     toolList[struct{ Type, Name string }]
		Messages  []struct {
			Role    Role
			Content blocks[messagesBlock]
		}
	}
	err := json.Unmarshal(data, &body)
	request := Request{
		API: Messages, Model: body.Model, Effort: body.Output.Effort, streamed: body.Stream, toolsHash: body.Tools.hash,
		Key: cmp.Or(r.Header.Get("X-Api-Key"), bearer(r)), Session: r.Header.Get("X-Claude-Code-Session-Id"),
		Entries: messagesEntries(System, body.System),
	}
	for _, tool := range body.Tools.list {
		request.Tools = append(request.Tools, tool.Name)
		request.hostsSearch = request.hostsSearch || tool.Type == "web_search_20250305"
	}
	for _, message := range body.Messages {
		request.Entries = append(request.Entries, messagesEntries(message.Role, message.Content)...)
		request.flawIf(hasForgedSource(message.Content), "Invalid `encrypted_content` or `encrypted_index`")
		request.flawIf(len(message.Content) == 0, "all messages must have non-empty content")
		request.flawIf(hasEmptyText(message.Content), "text content blocks must contain non-whitespace text")
	}
	request.flawIf(hasEmptyText(body.System), "system: text content blocks must be non-empty")
	request.flawIf(r.Header.Get("Anthropic-Version") == "", "anthropic-version: header is required")
	request.flawIf(body.MaxTokens < 1, "max_tokens: Field required")
	request.flawIf(bytes.Count(data, []byte(`"cache_control":{`)) > 4, "A maximum of 4 blocks with cache_control may be provided")
	if body.MaxTokens == 1 {
		request.Purpose = ForProbe
	}
	return request, err
}

func hasEmptyText(content []messagesBlock) bool {
	return slices.ContainsFunc(content, func(block messagesBlock) bool {
		return block.Type == "text" && strings.TrimSpace(block.Text) == "" || hasEmptyText(block.Content)
	})
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func messagesEntries(role Role, content []messagesBlock) []Entry {
	var entries []Entry
	for _, block := range content {
		switch block.Type {
		case "text":
			entries = append(entries, Entry{Role: role, Text: block.Text})
		case "image":
			entries = append(entries, Entry{Role: Image, Text: "data:" + block.Source.MediaType + ";base64," + block.Source.Data})
		case "thinking":
			entries = append(entries, Entry{Role: Thinking, Text: block.Thinking, ID: block.Signature})
		case "tool_use":
			entries = append(entries, Entry{Role: Call, Text: string(block.Input), ID: block.ID, Tool: block.Name})
		case "server_tool_use":
			entries = append(entries, Entry{Role: Searching, Text: string(block.Input), ID: block.ID})
		case "web_search_tool_result":
			entries = append(entries, Entry{Role: Searched, ID: block.ToolUseID})
		case "tool_result":
			result := resultEntries(block.ToolUseID, messagesEntries(Result, block.Content))
			result[0].Failed = block.IsError
			entries = append(entries, result...)
		}
	}
	return entries
}

func (messagesAPI) limitHeaders(limit Limit) map[string]string {
	const prefix = "anthropic-ratelimit-unified-"
	status := "allowed"
	if limit.UsedPercent >= 100 {
		status = "rejected"
	}
	return map[string]string{
		prefix + "status":               status,
		prefix + "representative-claim": "five_hour",
		prefix + "reset":                fmt.Sprint(limit.ResetsAt),
		prefix + "5h-utilization":       fmt.Sprint(limit.UsedPercent / 100),
		prefix + "5h-reset":             fmt.Sprint(limit.ResetsAt),
	}
}

func (messagesAPI) overflow(tokens, window int) Failure {
	return Failure{Message: fmt.Sprintf("prompt is too long: %d tokens > %d maximum", tokens, window)}
}

func (messagesAPI) errorBody(failure Failure) object {
	usual := map[int]string{400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error", 529: "overloaded_error"}
	return object{"type": "error", "error": object{"type": cmp.Or(failure.Type, usual[failure.Status], "api_error"), "message": failure.Message}}
}

func (messagesAPI) write(out *stream, request Request) {
	usage := out.usage()
	tokens := object{"input_tokens": usage.Input, "cache_read_input_tokens": usage.CacheRead, "output_tokens": usage.Output}
	message := object{"id": newID("msg"), "type": "message", "role": "assistant", "model": request.Model, "content": []object{}, "usage": tokens}
	content, stop := messagesContent(out.reply, request), "end_turn"
	switch {
	case out.Truncated:
		stop = "max_tokens"
	case len(out.calls) > 0:
		stop = "tool_use"
	case len(content) > 0 && content[len(content)-1]["type"] == "server_tool_use":
		stop = "pause_turn"
	}
	if !request.streamed {
		message["content"], message["stop_reason"] = content, stop
		writeJSON(out.w, http.StatusOK, message)
		return
	}
	out.event("message_start", object{"message": message})
	for index, block := range content {
		streamBlock(out, index, block)
	}
	out.event("message_delta", object{"delta": object{"stop_reason": stop}, "usage": tokens})
	out.event("message_stop", object{})
}

func messagesContent(reply reply, request Request) []object {
	content := request.lateResults()
	if thinking := withoutGates(reply.Think); thinking != "" && content == nil {
		content = append(content, object{"type": "thinking", "thinking": thinking, "signature": request.sign(thinking)})
	}
	if reply.WebSearch != nil && request.hostsSearch {
		content = append(content, searchBlocks(reply, request)...)
	} else if reply.Say != "" {
		content = append(content, object{"type": "text", "text": withoutGates(reply.Say)})
	}
	for _, call := range reply.calls {
		content = append(content, object{"type": "tool_use", "id": newID("toolu"), "name": call.name, "input": call.input})
	}
	return content
}

func streamBlock(out *stream, index int, block object) {
	start := func(empty object) { out.event("content_block_start", object{"index": index, "content_block": empty}) }
	delta := func(kind, field string, value any) {
		out.event("content_block_delta", object{"index": index, "delta": object{"type": kind, field: value}})
	}
	switch block["type"] {
	case "thinking":
		start(object{"type": "thinking", "thinking": "", "signature": ""})
		out.deltas(out.Think, func(text string) { delta("thinking_delta", "thinking", text) })
		delta("signature_delta", "signature", block["signature"])
	case "text":
		start(object{"type": "text", "text": ""})
		out.deltas(out.Say, func(text string) { delta("text_delta", "text", text) })
	case "piece":
		citations, _ := block["citations"].([]object)
		start(object{"type": "text", "text": "", "citations": citations[:0]})
		for _, citation := range citations {
			delta("citations_delta", "citation", citation)
		}
		delta("text_delta", "text", block["text"])
	case "web_search_tool_result":
		start(block)
	default:
		start(object{"type": block["type"], "id": block["id"], "name": block["name"], "input": object{}})
		for _, half := range halves(toolCall{input: block["input"]}.arguments()) {
			delta("input_json_delta", "partial_json", half)
		}
	}
	out.event("content_block_stop", object{"index": index})
}

func countTokens(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, object{"input_tokens": 42})
}
