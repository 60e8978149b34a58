// Package connect picks the client for a model.
package connect

import "reins/backends/native/llm"

// New returns a client and makes no request. With a zero endpoint only Body works.
func New(endpoint llm.Endpoint, model llm.Model) llm.Client {
	panic("not built yet")
}
