package chat

import (
	"encoding/json"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

type message struct {
	Role   string `json:"role"`
	CallID string `json:"tool_call_id,omitempty"`
	// Content is a string, or absent beside calls.
	Content string `json:"content,omitempty"`
	reasoning
	Details []json.RawMessage `json:"reasoning_details,omitempty"`
	Calls   []call            `json:"tool_calls,omitempty"`
}

// reasoning has the names under which servers send it and want it back.
type reasoning struct {
	ReasoningContent string `json:"reasoning_content,omitempty"`
	Reasoning        string `json:"reasoning,omitempty"`
	ReasoningText    string `json:"reasoning_text,omitempty"`
}

// origin is the opaque side of reasoning.
type origin struct {
	// Field is where its text came: one of the three names, or a tag in the content.
	Field   string            `json:"field,omitempty"`
	Details []json.RawMessage `json:"details,omitempty"`
}

type call struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	signed
}

// signed is the opaque side of a call, which holds Gemini's thought signature.
type signed struct {
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type block struct {
	Type  string `json:"type"`
	Text  string `json:"text,omitempty"`
	Image struct {
		URL string `json:"url"`
	} `json:"image_url,omitzero"`
}

func (API) Message(model llm.Model, source *llm.Message) (encoded wire.Encoded) {
	if source.Role == llm.Assistant {
		if said := assistant(model, source); said.Content != "" || said.Calls != nil {
			encoded.Items = [][]byte{wire.JSON(said)}
		}
		return encoded
	}
	add := func(block block) { encoded.Blocks = append(encoded.Blocks, wire.JSON(block)) }
	for _, part := range source.Parts {
		switch part.Kind {
		case llm.Text:
			add(block{Type: "text", Text: part.Text})
		case llm.Result:
			encoded.Items = append(encoded.Items, wire.JSON(message{Role: "tool", CallID: callID(model, part.ID), Content: part.Text}))
			// Only the user may show an image.
			if len(part.Images) > 0 {
				add(block{Type: "text", Text: "The " + part.Tool + " call returned:"})
			}
		}
		for _, image := range part.Images {
			picture := block{Type: "image_url"}
			picture.Image.URL = wire.DataURL(image)
			add(picture)
		}
	}
	return encoded
}

func assistant(model llm.Model, source *llm.Message) message {
	said := message{Role: "assistant", Content: source.Said()}
	for _, part := range source.Of(llm.Call) {
		call := call{ID: callID(model, part.ID), Type: "function", signed: wire.FromOpaque[signed](part)}
		call.Function.Name, call.Function.Arguments = part.Tool, part.Text
		if model.Vendor == "gemini" && said.Calls == nil && call.Extra == nil {
			call.Extra = json.RawMessage(unsignedCall)
		}
		said.Calls = append(said.Calls, call)
	}
	for _, part := range source.Of(llm.Reasoning) {
		switch origin := wire.FromOpaque[origin](part); {
		case origin.Details != nil:
			said.Details = append(said.Details, origin.Details...)
		case origin.Field == "reasoning_content":
			said.ReasoningContent += part.Text
		case origin.Field == "reasoning":
			said.Reasoning += part.Text
		case origin.Field == "reasoning_text":
			said.ReasoningText += part.Text
		case origin.Field == "think" && (said.Content != "" || said.Calls != nil):
			said.Content = "<think>" + part.Text + "</think>\n\n" + said.Content
		}
	}
	// These refuse calls with no reasoning, as those of another model are.
	if model.Vendor == "" && model.Reasons && said.Calls != nil && said.reasoning == (reasoning{}) && named(model, "deepseek", "kimi") {
		said.ReasoningContent = " "
	}
	return said
}

// callID leaves an id alone where it can: Kimi goes by the form of its own, and gateways hide signatures in theirs.
func callID(model llm.Model, id string) string {
	switch {
	case isMistral(model):
		return wire.HashedID(id, 9)
	case named(model, "kimi", "gemini"):
		return id
	}
	return wire.CallID(id, 40)
}
