// Package textual gives tools to a model that has no tool API. They are taught in the system prompt,
// and calls and results travel as tagged text.
package textual

import (
	"context"
	"fmt"
	"slices"

	"reins/backends/native/llm"
	"reins/backends/native/llm/wire"
	"reins/thread"
)

const lesson = `

# Tools
<tools>
%s</tools>
To use a tool, write the block below, one for each call, then stop. Never write a result yourself.
<tool_call>
{"name": "TOOL", "arguments": {"ARGUMENT": "value"}}
</tool_call>
Results come in <tool_result> tags, within which these tags start with &lt; for <.`

type client struct {
	inner llm.Client
	// sources are the messages of the last request, and written their text forms.
	sources, written []*llm.Message
}

// Wrap returns a client that uses none of the inner one's tool API.
func Wrap(inner llm.Client) llm.Client { return &client{inner: inner} }

func (c *client) Body(request llm.Request) ([]byte, error) { return c.inner.Body(c.inText(request)) }

func (c *client) Stream(ctx context.Context, request llm.Request, delta func(llm.Delta)) (llm.Reply, error) {
	if len(request.Tools) == 0 {
		return c.inner.Stream(ctx, c.inText(request), delta)
	}
	reader := reader{request: request, delta: delta}
	reply, err := c.inner.Stream(ctx, c.inText(request), reader.add)
	if err == nil {
		reply.Message = reader.finish(reply)
	}
	return reply, err
}

func (c *client) inText(request llm.Request) llm.Request {
	if len(request.Tools) > 0 {
		var lines []byte
		for _, tool := range request.Tools {
			tool.Description, tool.Schema = wire.Valid(tool.Description), wire.Opaque(tool.Schema)
			lines = append(append(lines, wire.JSON(tool)...), '\n')
		}
		request.System += fmt.Sprintf(lesson, lines)
	}
	shared := 0
	for shared < min(len(c.sources), len(request.Messages)) && c.sources[shared] == request.Messages[shared] {
		shared++
	}
	c.sources = append(slices.Delete(c.sources, shared, len(c.sources)), request.Messages[shared:]...)
	c.written = slices.Delete(c.written, shared, len(c.written))
	for _, message := range c.sources[shared:] {
		c.written = append(c.written, write(message))
	}
	request.Tools, request.Messages = nil, c.written
	return request
}

var protocolTag = thread.Pattern(`<((?i)\s*/?\s*tool_(?:call|result))`)

func write(message *llm.Message) *llm.Message {
	var parts []llm.Part
	for _, part := range message.Parts {
		switch part.Kind {
		case llm.Call:
			text := fmt.Sprintf("%s\n{\"name\": %s, \"arguments\": %s}\n%s", callTag, wire.JSON(part.Tool), wire.Arguments(part.Text), callEnd)
			if last := len(parts) - 1; last >= 0 && parts[last].Kind == llm.Text {
				parts[last].Text += "\n" + text
			} else {
				parts = append(parts, llm.Part{Kind: llm.Text, Text: text, Opaque: part.Opaque})
			}
		case llm.Result:
			text := fmt.Sprintf("%s name=%s>\n%s\n%s", resultTag, wire.Opaque(part.Tool), protocolTag().ReplaceAllString(part.Text, "&lt;$1"), resultEnd)
			parts = append(parts, llm.Part{Kind: llm.Text, Text: text})
			for _, image := range part.Images {
				parts = append(parts, llm.Part{Kind: llm.Picture, Images: []llm.Image{image}})
			}
		default:
			parts = append(parts, part)
		}
	}
	return &llm.Message{Role: message.Role, Parts: parts}
}
