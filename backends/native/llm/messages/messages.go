// Package messages speaks Anthropic Messages.
package messages

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
	"reins/thread"
)

// API is a wire.Dialect.
type API struct{}

// version is the one whose JSON this package writes and reads.
const version = "2026-10-21"

func (API) Post(ctx context.Context, link *wire.Link, request *wire.Prepared, body []byte) (*http.Response, error) {
	header := http.Header{"Anthropic-Version": {version}}
	if request.Model.Reasons && budgetedClaude().MatchString(request.Model.ID) {
		// Without it these models think only at the start of a turn, and never about a result.
		header.Set("Anthropic-Beta", "interleaved-thinking-2025-05-14")
	}
	return link.Post(ctx, "v1/messages", header, body)
}

type head struct {
	Model     string   `json:"model"`
	MaxTokens int64    `json:"max_tokens"`
	Stream    bool     `json:"stream"`
	Thinking  thinking `json:"thinking,omitzero"`
	Output    struct {
		Effort string `json:"effort"`
	} `json:"output_config,omitzero"`
	System []json.RawMessage `json:"system,omitempty"`
}

type thinking struct {
	Type    string `json:"type"`
	Budget  int64  `json:"budget_tokens,omitempty"`
	Display string `json:"display,omitempty"`
}

// budgetedClaude matches Claude 4.5 and older.
var budgetedClaude = thread.Pattern(`claude-(3|4|[a-z]+-4([-.][0-5])?($|[@:]|-\d{8}|-[a-z]))`)

func (API) Body(request *wire.Prepared) []byte {
	model := request.Model
	claude := strings.Contains(model.ID, "claude")
	head := head{Model: model.ID, Stream: true, MaxTokens: request.MaxOutput(8192)}
	if claude && !strings.Contains(model.ID, "claude-3") {
		head.MaxTokens = request.MaxOutput(32_000)
	}
	switch {
	case !model.Reasons || request.Effort == "none":
	case claude && !budgetedClaude().MatchString(model.ID):
		head.Thinking, head.Output.Effort = thinking{Type: "adaptive", Display: "summarized"}, request.Effort
	case request.Effort != "" || len(request.Tools) > 0: // A side question is answered at once.
		const least = 1024
		budget := cmp.Or(map[string]int64{"minimal": least, "low": 2048, "high": 16_000, "xhigh": 24_000, "max": 32_000}[request.Effort], 8000)
		if budget = min(budget, head.MaxTokens*3/4); budget >= least {
			head.Thinking = thinking{Type: "enabled", Budget: budget}
		}
	}
	if strings.TrimSpace(request.System) != "" {
		head.System = []json.RawMessage{wire.Mark(wire.JSON(block{Type: "text", Text: request.System}))}
	}
	return request.Assemble(wire.Layout{Head: head, List: "messages", MarkTools: true, Mark: wire.Mark})
}

func (API) Tool(_ llm.Model, tool llm.Tool) any {
	if tool.Hosted {
		return searchTool
	}
	return struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Schema      json.RawMessage `json:"input_schema"`
	}{tool.Name, tool.Description, tool.Schema}
}

type block struct {
	Type     string  `json:"type"`
	Text     string  `json:"text,omitempty"`
	Thinking *string `json:"thinking,omitempty"`
	seal
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   []block         `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
	Source    *source         `json:"source,omitempty"`
	cited
}

// seal is the opaque side of reasoning: the signature of its text, or all of it if it was redacted.
type seal struct {
	Signature string `json:"signature,omitempty"`
	Data      string `json:"data,omitempty"`
}

// cited is the opaque side of a text.
type cited struct {
	Citations []json.RawMessage `json:"citations,omitempty"`
}

type source struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

func (API) Message(_ llm.Model, message *llm.Message) (encoded wire.Encoded) {
	for _, part := range message.Parts {
		if part.Kind == llm.Search {
			encoded.Blocks = append(encoded.Blocks, part.Opaque)
		}
		for _, block := range blocks(part) {
			encoded.Blocks = append(encoded.Blocks, wire.JSON(block))
		}
	}
	return encoded
}

func blocks(part llm.Part) []block {
	var images []block
	for _, image := range part.Images {
		images = append(images, block{Type: "image", Source: &source{"base64", image.MediaType, image.Data}})
	}
	text := []block{{Type: "text", Text: part.Text}}
	switch part.Kind {
	case llm.Text:
		text[0].cited = wire.FromOpaque[cited](part)
		return text
	case llm.Call:
		return []block{{Type: "tool_use", ID: wire.CallID(part.ID, 64), Name: part.Tool, Input: json.RawMessage(part.Text)}}
	case llm.Result:
		// An error may hold only text.
		return []block{{Type: "tool_result", ToolUseID: wire.CallID(part.ID, 64), Content: append(text, images...), IsError: part.Failed && images == nil}}
	case llm.Reasoning:
		switch seal := wire.FromOpaque[seal](part); {
		case seal.Data != "":
			return []block{{Type: "redacted_thinking", seal: seal}}
		case seal.Signature != "":
			return []block{{Type: "thinking", Thinking: &part.Text, seal: seal}}
		}
	}
	return images
}
