package claude

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"

	"reins/backends/proc"
	"reins/thread"
)

// connection is one harness process and the control requests that wait on it.
type connection struct {
	process *proc.Process
	path    string
	env     []string
	// ended is closed when read has handled the last line.
	ended chan struct{}
	// waiting maps a request's id to the channel for its reply.
	waiting sync.Map
}

func newConnection(process *proc.Process, path string, env []string) *connection {
	return &connection{process: process, path: path, env: env, ended: make(chan struct{})}
}

// read routes replies to their requests and all else to handle, until the output ends.
// Whoever starts a connection runs it, once.
func (c *connection) read(handle func(*event)) {
	defer close(c.ended)
	c.process.Contain(func() {
		for line := range c.process.Lines() {
			c.route(line, handle)
		}
	})
}

func (c *connection) route(line []byte, handle func(*event)) {
	e := parse(line)
	if e == nil {
		return
	}
	if e.Type != "control_response" {
		handle(e)
	} else if replied, ok := c.waiting.LoadAndDelete(e.Response.RequestID); ok {
		replied.(chan controlReply) <- e.Response
	}
}

func (c *connection) close() {
	c.process.Stop()
	<-c.ended
}

// request sends a control request and decodes the reply into result, which may be nil.
// A refusal is a ProblemInvalid.
func (c *connection) request(ctx context.Context, request object, result any) error {
	id, replied := rand.Text(), make(chan controlReply, 1)
	c.waiting.Store(id, replied)
	defer c.waiting.Delete(id)
	if err := c.process.WriteJSON(ctx, object{"type": "control_request", "request_id": id, "request": request}); err != nil {
		return err
	}
	reply, err := proc.Await(ctx, c.process, c.ended, replied)
	if err != nil {
		return err
	}
	if reply.Subtype == "error" {
		return thread.Invalidf("%s refused `%s`: %s", label, request["subtype"], reply.Error)
	}
	if result != nil {
		decode(reply.Response, result)
	}
	return nil
}

type controlReply struct {
	Subtype   string          `json:"subtype"`
	RequestID string          `json:"request_id"`
	Error     string          `json:"error"`
	Response  json.RawMessage `json:"response"`
}
