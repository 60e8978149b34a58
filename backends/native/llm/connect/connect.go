// Package connect picks the client for a model.
package connect

import (
	"reins/backends/native/llm"
	"reins/backends/native/llm/messages"
	"reins/backends/native/llm/wire"
)

// New returns a client and makes no request. With a zero endpoint only Body works.
func New(endpoint llm.Endpoint, model llm.Model) llm.Client {
	return wire.New(endpoint, model, messages.API{})
}
