package chat

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
)

type chunk struct {
	Object  string
	Error   any
	Usage   *usage
	Choices []struct {
		Delta  delta
		Error  any
		Finish string `json:"finish_reason"`
	}
}

type delta struct {
	Content json.RawMessage
	Refusal string
	reasoning
	Details []object                                `json:"reasoning_details"`
	Calls   []callDelta                             `json:"tool_calls"`
	Extra   struct{ Google struct{ Thought bool } } `json:"extra_content"`
}

type callDelta struct {
	Index    int
	ID       string
	Function struct {
		Name      string
		Arguments json.RawMessage
	}
	Extra object `json:"extra_content"`
}

type usage struct {
	Input  int64       `json:"prompt_tokens"`
	Cached wire.Cached `json:"prompt_tokens_details"`
	Hits   int64       `json:"prompt_cache_hit_tokens"`
	Output int64       `json:"completion_tokens"`
	Total  int64       `json:"total_tokens"`
	// The rest is OpenRouter's. With the user's own key behind it, the provider bills apart.
	Cost     float64
	OwnKey   bool `json:"is_byok"`
	Upstream struct {
		Cost float64 `json:"upstream_inference_cost"`
	} `json:"cost_details"`
}

type reader struct {
	*wire.Draft
	text, thought *wire.Block
	field         string
	details       []object
	inline        inline
	calls         map[int]*wire.Block
}

func (API) Reader(draft *wire.Draft) func([]byte) error {
	return (&reader{Draft: draft, calls: map[int]*wire.Block{}}).read
}

func (r *reader) read(data []byte) error {
	if string(data) == "[DONE]" {
		r.finish("")
		r.Closed = true
		return nil
	}
	var chunk chunk
	if err := wire.Decode(data, &chunk); err != nil {
		return err
	}
	if chunk.Error != nil || chunk.Object == "error" {
		return wire.Classify(0, nil, data)
	}
	if chunk.Usage != nil {
		r.count(*chunk.Usage)
	}
	for _, choice := range chunk.Choices {
		if choice.Error != nil {
			return wire.Classify(0, nil, data)
		}
		if reason := choice.Finish; strings.HasSuffix(reason, "error") || reason == "insufficient_system_resource" || strings.Contains(reason, "MALFORMED_FUNCTION_CALL") {
			return &llm.Error{Failure: llm.Transient, Message: "The provider broke off the reply: " + reason}
		}
		r.add(choice.Delta)
		if choice.Finish != "" || r.Complete {
			r.finish(choice.Finish)
		}
	}
	return nil
}

func (r *reader) add(delta delta) {
	r.think("reasoning_content", delta.ReasoningContent)
	r.think("reasoning", delta.Reasoning)
	r.think("reasoning_text", delta.ReasoningText)
	r.addDetails(delta.Details)
	switch content := gjson.ParseBytes(delta.Content); {
	case content.IsArray(): // Mistral's reasoning models
		for _, piece := range content.Array() {
			for _, thought := range piece.Get("thinking.#.text").Array() {
				r.think("thinking", thought.Str)
			}
			r.say(piece.Get("text").Str)
		}
	case delta.Extra.Google.Thought && r.inline.tag == "" && !strings.HasPrefix(content.Str, "<"):
		r.think("thought", content.Str)
	default:
		r.split(content.Str)
	}
	r.say(delta.Refusal)
	r.Refused = r.Refused || delta.Refusal != ""
	for _, call := range delta.Calls {
		r.addCall(call)
	}
}

func (r *reader) say(text string) {
	if r.text == nil && text != "" {
		r.text = r.Open(llm.Text)
	}
	r.Write(r.text, text)
}

// addCall cannot trust the index: Gemini leaves it out, and others give every call the same.
func (r *reader) addCall(delta callDelta) {
	parsed, name := gjson.ParseBytes(delta.Function.Arguments), delta.Function.Name
	arguments := parsed.String() // Some send an object in place of its text.
	call := r.calls[delta.Index]
	if call == nil || name != "" && call.Tool != "" && (name != call.Tool || delta.ID != "" && delta.ID != call.ID ||
		strings.HasPrefix(arguments, "{") && json.Valid([]byte(call.Written()))) {
		call = r.Open(llm.Call)
		r.calls[delta.Index] = call
	}
	call.ID, call.Tool = cmp.Or(call.ID, delta.ID), cmp.Or(call.Tool, name)
	if len(delta.Extra) > 0 {
		call.Opaque = wire.Opaque(signed{wire.Opaque(delta.Extra)})
	}
	r.Write(call, arguments)
}

// finish may come more than once. Whether there are calls does not depend on the reason: Gemini says "stop".
func (r *reader) finish(reason string) {
	r.flush()
	r.Complete = true
	r.Truncated = r.Truncated || reason == "length" || reason == "model_length"
	r.Refused = r.Refused || strings.HasPrefix(reason, "content_filter")
}

func (r *reader) count(usage usage) {
	usage.Cached.Read = cmp.Or(usage.Cached.Read, usage.Hits)
	// Gemini counts its thoughts only in the total.
	r.Usage = usage.Cached.Usage(usage.Input, max(usage.Output, usage.Total-usage.Input))
	if r.Usage.CostUSD = usage.Cost; usage.OwnKey {
		r.Usage.CostUSD += usage.Upstream.Cost
	}
}
