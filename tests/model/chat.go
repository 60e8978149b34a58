package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// chatAPI is OpenAI Chat Completions, as compatible servers speak it. Its errors look like those of Responses.
type chatAPI struct{ responsesAPI }

type chatMessage struct {
	Role      Role
	Content   blocks[chatPart]
	Reasoning string     `json:"reasoning_content"`
	Calls     []chatCall `json:"tool_calls"`
	CallID    string     `json:"tool_call_id"`
}

type chatPart struct {
	Text  string
	Image struct{ URL string } `json:"image_url"`
}

type chatCall struct {
	ID       string
	Function struct{ Name, Arguments string }
	Extra    struct {
		Google struct {
			Signature string `json:"thought_signature"`
		}
	} `json:"extra_content"`
}

func (chatAPI) parse(r *http.Request, data []byte) (Request, error) {
	var body struct {
		Model    string
		Stream   bool
		Effort   string `json:"reasoning_effort"`
		CacheKey string `json:"prompt_cache_key"`
		Options  struct {
			Usage bool `json:"include_usage"`
		} `json:"stream_options"`
		Tools    toolList[chatCall]
		Messages []chatMessage
	}
	err := json.Unmarshal(data, &body)
	request := Request{
		API: Chat, Model: body.Model, Effort: body.Effort, Key: bearer(r), Session: body.CacheKey,
		toolsHash: body.Tools.hash, wantsUsage: body.Options.Usage,
	}
	for _, tool := range body.Tools.list {
		request.Tools = append(request.Tools, tool.Function.Name)
	}
	for _, message := range body.Messages {
		entries := message.entries()
		request.Entries = append(request.Entries, entries...)
		request.flawIf(!slices.ContainsFunc(entries, func(entry Entry) bool { return entry.Role != Thinking }), "a message must have content or tool_calls")
		request.flawIf(message.Role == "tool" && len(entries) > 1, "Image URLs are only allowed for messages with role 'user'")
	}
	if request.Model == Gemini {
		request.flawIf(lacksThoughtSignature(body.Messages), "Function call is missing a thought_signature in functionCall parts.")
	}
	if err == nil && !body.Stream {
		err = fmt.Errorf("the scripted model only streams %s", r.URL.Path)
	}
	return request, err
}

// lacksThoughtSignature looks at the first call of each reply since the user last spoke.
func lacksThoughtSignature(messages []chatMessage) bool {
	for _, message := range slices.Backward(messages) {
		if message.Role == User {
			break
		}
		if len(message.Calls) == 0 {
			continue
		}
		// Google documents the last two for calls that another model made.
		accepted := []string{hash(message.Calls[0].ID), "skip_thought_signature_validator", "context_engineering_is_the_way_to_go"}
		if !slices.Contains(accepted, message.Calls[0].Extra.Google.Signature) {
			return true
		}
	}
	return false
}

func (m chatMessage) entries() []Entry {
	role := cmp.Or(map[Role]Role{"developer": System, "tool": Result}[m.Role], m.Role)
	var entries []Entry
	if m.Reasoning != "" {
		entries = append(entries, Entry{Role: Thinking, Text: m.Reasoning})
	}
	for _, part := range m.Content {
		if part.Image.URL != "" {
			entries = append(entries, Entry{Role: Image, Text: part.Image.URL})
		} else if part.Text != "" {
			entries = append(entries, Entry{Role: role, Text: part.Text})
		}
	}
	for _, call := range m.Calls {
		entries = append(entries, Entry{Role: Call, Text: call.Function.Arguments, ID: call.ID, Tool: call.Function.Name})
	}
	if role == Result {
		return resultEntries(m.CallID, entries)
	}
	return entries
}

func (chatAPI) limitHeaders(Limit) map[string]string { return nil }

func (chatAPI) overflow(tokens, window int) Failure {
	return Failure{Code: "context_length_exceeded", Message: fmt.Sprintf(
		"This model's maximum context length is %d tokens. However, your messages resulted in %d tokens. Please reduce the length of the messages.", window, tokens)}
}

func (chatAPI) write(out *stream, request Request) {
	id, usage, gemini := newID("chatcmpl"), out.usage(), request.Model == Gemini
	chunk := func(fields object) {
		fields["id"], fields["object"], fields["model"], fields["created"] = id, "chat.completion.chunk", request.Model, 1
		out.send("data: " + encode(fields))
	}
	delta := func(fields object) { chunk(object{"choices": []object{{"index": 0, "delta": fields}}}) }
	out.send(": processing")
	delta(object{"role": "assistant"})
	out.deltas(out.Think, func(text string) { delta(object{"reasoning_content": text}) })
	out.deltas(out.Say, func(text string) { delta(object{"content": text}) })
	for index, call := range out.calls {
		for _, piece := range chatCallPieces(index, call, gemini) {
			delta(object{"tool_calls": []object{piece}})
		}
	}
	finish := "stop"
	if out.Truncated {
		finish = "length"
	} else if len(out.calls) > 0 && !gemini {
		finish = "tool_calls"
	}
	chunk(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}})
	if input := usage.Input + usage.CacheRead; request.wantsUsage {
		chunk(object{"choices": []object{}, "usage": object{
			"prompt_tokens": input, "prompt_tokens_details": object{"cached_tokens": usage.CacheRead},
			"completion_tokens": usage.Output, "total_tokens": input + usage.Output,
		}})
	}
	out.send("data: [DONE]")
}

// chatCallPieces streams a call. Gemini sends it whole, with no index, and signs the first.
func chatCallPieces(index int, call toolCall, gemini bool) []object {
	id, function := newID("call"), object{"name": call.name, "arguments": ""}
	pieces := []object{{"id": id, "type": "function", "function": function}}
	if gemini {
		if function["arguments"] = call.arguments(); index == 0 {
			pieces[0]["extra_content"] = object{"google": object{"thought_signature": hash(id)}}
		}
		return pieces
	}
	pieces[0]["index"] = index
	for _, half := range halves(call.arguments()) {
		pieces = append(pieces, object{"index": index, "function": object{"arguments": half}})
	}
	return pieces
}
