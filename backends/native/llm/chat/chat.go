// Package chat speaks Chat Completions, with the habits of the servers that offer it.
package chat

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

// API is a wire.Dialect.
type API struct{}

func (API) Post(ctx context.Context, link *wire.Link, request *wire.Prepared, body []byte) (*http.Response, error) {
	// Ollama would drop the start of the conversation without a word. The margin is for our estimate.
	if model := request.Model; model.Vendor == "ollama" && model.Window > 0 && request.Tokens()*4/5 > model.Window {
		return nil, &llm.Error{Failure: llm.Overflow, Message: fmt.Sprintf(
			"The request is larger than the %d tokens that Ollama holds for this model. OLLAMA_CONTEXT_LENGTH raises that.", model.Window)}
	}
	return link.Post(ctx, "chat/completions", http.Header{}, body)
}

func named(model llm.Model, families ...string) bool {
	id := strings.ToLower(model.ID)
	return slices.ContainsFunc(families, func(family string) bool { return strings.Contains(id, family) })
}

func isMistral(model llm.Model) bool { return named(model, "stral", "mixtral", "pixtral") }

type head struct {
	Model   string `json:"model"`
	Stream  bool   `json:"stream"`
	Options struct {
		Usage bool `json:"include_usage"`
	} `json:"stream_options"`
	MaxTokens     int64  `json:"max_tokens,omitempty"`
	MaxCompletion int64  `json:"max_completion_tokens,omitempty"`
	CacheKey      string `json:"prompt_cache_key,omitempty"`
	Effort        string `json:"reasoning_effort,omitempty"`
	// Reasoning is OpenRouter's, and Extra is Gemini's.
	Reasoning struct {
		Effort  string `json:"effort,omitempty"`
		Enabled bool   `json:"enabled,omitempty"`
	} `json:"reasoning,omitzero"`
	Extra object `json:"extra_body,omitempty"`
}

type object = map[string]any

// Body has only what every server takes, unless the vendor is known to take more.
func (API) Body(request *wire.Prepared) []byte {
	model := request.Model
	head := head{Model: model.ID, Stream: true, MaxTokens: request.MaxOutput(0)}
	head.Options.Usage = true
	if model.Vendor == "openai" || model.Vendor == "openrouter" {
		head.CacheKey = request.CacheKey
	}
	if model.Vendor == "openai" || model.Vendor == "" && model.Reasons && strings.HasPrefix(model.ID, "gpt-") && !named(model, "gpt-oss") {
		head.MaxTokens, head.MaxCompletion = 0, head.MaxTokens
	}
	switch {
	case model.Vendor == "openrouter":
		head.Reasoning.Effort, head.Reasoning.Enabled = request.Effort, model.Reasons && request.Effort == "" && len(request.Tools) > 0
	case model.Vendor == "gemini" && model.Reasons && request.Effort != "none":
		head.Extra = geminiThinking(model, request.Effort)
	default:
		head.Effort = request.Effort
	}
	layout := wire.Layout{Head: head, List: "messages"}
	if request.System != "" {
		layout.First = wire.JSON(message{Role: "system", Content: request.System})
	}
	if model.Vendor == "openrouter" && named(model, "claude") {
		if layout.Mark = mark; layout.First != nil {
			layout.First = mark(layout.First)
		}
	}
	if isMistral(model) {
		layout.Bridge = []byte(`{"role":"assistant","content":"I have the results."}`) // A user may not follow a tool.
	}
	return request.Assemble(layout)
}

// mark puts a cache marker on a block, or on the string with which a message ends, made into a block.
func mark(piece []byte) []byte {
	if !bytes.HasPrefix(piece, []byte(`{"role"`)) {
		return wire.Mark(piece)
	}
	start, text, _ := bytes.Cut(piece, []byte(`"content":`))
	return fmt.Appendf(nil, `%s"content":[{"type":"text","text":%s]}`, start, wire.Mark(text))
}

func (API) Tool(model llm.Model, tool llm.Tool) any {
	type function struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
	}
	if model.Vendor == "gemini" || named(model, "gemini") {
		tool.Schema = geminiSchema(tool.Schema)
	}
	return struct {
		Type     string   `json:"type"`
		Function function `json:"function"`
	}{"function", function{tool.Name, tool.Description, tool.Schema}}
}
