// Package connect picks the client for a model.
package connect

import (
	"reins/backends/native/llm"
	"reins/backends/native/llm/chat"
	"reins/backends/native/llm/messages"
	"reins/backends/native/llm/responses"
	"reins/backends/native/llm/textual"
	"reins/backends/native/llm/wire"
)

// New returns a client and makes no request. With a zero endpoint only Body works.
func New(endpoint llm.Endpoint, model llm.Model) llm.Client {
	var dialect wire.Dialect = chat.API{}
	switch model.API {
	case llm.Messages:
		dialect = messages.API{}
	case llm.Responses:
		dialect = responses.API{}
	}
	client := wire.New(endpoint, model, dialect)
	if model.TextTools {
		return textual.Wrap(client)
	}
	return client
}
