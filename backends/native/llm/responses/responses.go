// Package responses speaks OpenAI Responses. Nothing is stored with the provider.
package responses

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

// API is a wire.Dialect.
type API struct{}

func (API) Post(ctx context.Context, link *wire.Link, _ *wire.Prepared, body []byte) (*http.Response, error) {
	return link.Post(ctx, "responses", http.Header{}, body)
}

type head struct {
	Model     string   `json:"model"`
	Stream    bool     `json:"stream"`
	Store     bool     `json:"store"`
	MaxOutput int64    `json:"max_output_tokens,omitempty"`
	CacheKey  string   `json:"prompt_cache_key,omitempty"`
	Include   []string `json:"include,omitempty"`
	Reasoning struct {
		Effort  string `json:"effort,omitempty"`
		Summary string `json:"summary,omitempty"`
	} `json:"reasoning,omitzero"`
	Instructions string `json:"instructions,omitempty"`
}

func (API) Body(request *wire.Prepared) []byte {
	head := head{Model: request.Model.ID, Stream: true, MaxOutput: request.MaxOutput(0), CacheKey: request.CacheKey, Instructions: request.System}
	if request.Model.Reasons {
		head.Include = []string{"reasoning.encrypted_content"}
		head.Reasoning.Effort = request.Effort
		if !request.Model.NoSummaries {
			head.Reasoning.Summary = "auto"
		}
	}
	if slices.ContainsFunc(request.Tools, func(tool llm.Tool) bool { return tool.Hosted }) {
		head.Include = append(head.Include, "web_search_call.action.sources")
	}
	return request.Assemble(wire.Layout{Head: head, List: "input"})
}

// Tool is not strict, which is this API's default and would make every optional argument required.
func (API) Tool(_ llm.Model, tool llm.Tool) any {
	if tool.Hosted {
		return searchTool
	}
	return struct {
		Type        string          `json:"type"`
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Parameters  json.RawMessage `json:"parameters"`
		Strict      bool            `json:"strict"`
	}{"function", tool.Name, tool.Description, tool.Schema, false}
}

// identity is the opaque side of a text or a call. That of reasoning is its whole item.
type identity struct {
	ID    string `json:"id,omitempty"`
	Phase string `json:"phase,omitempty"`
}

// annotated is the opaque side of a text that cites pages.
type annotated struct {
	identity
	Annotations []json.RawMessage `json:"annotations,omitempty"`
}

type item struct {
	Type string `json:"type"`
	identity
	Role      llm.Role `json:"role,omitempty"`
	Status    string   `json:"status,omitempty"`
	CallID    string   `json:"call_id,omitempty"`
	Name      string   `json:"name,omitempty"`
	Arguments string   `json:"arguments,omitempty"`
	// Output is a string, or content if there are images.
	Output  any       `json:"output,omitempty"`
	Content []content `json:"content,omitempty"`
}

type content struct {
	Type        string            `json:"type"`
	Text        *string           `json:"text,omitempty"`
	Annotations []json.RawMessage `json:"annotations,omitzero"`
	ImageURL    string            `json:"image_url,omitempty"`
	Detail      string            `json:"detail,omitempty"`
}

func (API) Message(_ llm.Model, message *llm.Message) (encoded wire.Encoded) {
	add := func(item any) { encoded.Items = append(encoded.Items, wire.JSON(item)) }
	// An item's id ties it to the reasoning before it, and is refused without that.
	reasoned := false
	for _, part := range message.Parts {
		identity := wire.FromOpaque[identity](part)
		if !reasoned {
			identity.ID = ""
		}
		switch {
		case part.Kind == llm.Reasoning:
			if reasoned = wire.FromOpaque[item](part).Type == "reasoning"; reasoned {
				add(part.Opaque)
			}
		case part.Kind == llm.Search:
			add(part.Opaque)
		case part.Kind == llm.Call:
			add(item{Type: "function_call", identity: identity, CallID: wire.CallID(part.ID, 64), Name: part.Tool, Arguments: part.Text})
		case part.Kind == llm.Result:
			result := item{Type: "function_call_output", CallID: wire.CallID(part.ID, 64), Output: part.Text}
			if len(part.Images) > 0 {
				result.Output = input(part)
			}
			add(result)
		case message.Role == llm.Assistant:
			said := []content{{Type: "output_text", Text: &part.Text, Annotations: append([]json.RawMessage{}, wire.FromOpaque[annotated](part).Annotations...)}}
			add(item{Type: "message", identity: identity, Role: llm.Assistant, Status: "completed", Content: said})
		default:
			add(item{Type: "message", Role: llm.User, Content: input(part)})
		}
	}
	return encoded
}

func input(part llm.Part) (all []content) {
	if part.Kind != llm.Picture {
		all = append(all, content{Type: "input_text", Text: &part.Text})
	}
	for _, image := range part.Images {
		all = append(all, content{Type: "input_image", ImageURL: wire.DataURL(image), Detail: "auto"})
	}
	return all
}
