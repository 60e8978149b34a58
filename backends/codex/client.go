package codex

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"sync"

	"reins/backends/proc"
	"reins/thread"
)

const methodNotFound = -32601

// object is a JSON object that we send.
type object = map[string]any

// message is a request if it has an id and a method, a notification with a method alone, else a response.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *rejection      `json:"error"`
}

// rejection is Codex's refusal of a call. All have the same code, so only the message tells them apart.
type rejection struct {
	Message string `json:"message"`
}

func (r *rejection) Error() string { return r.Message }

// Unwrap gives the problem that the user sees unless a caller knows better.
func (r *rejection) Unwrap() error {
	problem := thread.Invalidf("Codex refused the request: %s", r.Message)
	if strings.Contains(r.Message, "maximum length") {
		return problem.WithRemedy("Send a shorter message, with the rest in a file.")
	}
	return problem.WithRemedy("Check that `codex` starts in a terminal in this folder, and that it is up to date.")
}

// decode fills what it can. A field whose type has changed stays empty, and so does all of a garbled value.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// client speaks JSON-RPC to one app server.
type client struct {
	process *proc.Process
	path    string
	// done is closed when the output has ended and all of it was handled.
	done chan struct{}

	mu      sync.Mutex
	lastID  int
	pending map[string]chan message
}

func newClient(process *proc.Process, path string) *client {
	return &client{process: process, path: path, done: make(chan struct{}), pending: map[string]chan message{}}
}

// listen passes on requests and notifications, in order, until the output ends.
func (c *client) listen(handle func(message)) {
	defer close(c.done)
	c.process.Contain(func() {
		for line := range c.process.Lines() {
			c.route(line, handle)
		}
	})
}

func (c *client) route(line []byte, handle func(message)) {
	m := decode[message](line)
	if m.Method != "" {
		handle(m)
	} else if waiting := c.take(string(m.ID)); waiting != nil {
		waiting <- m
	}
}

func (c *client) take(id string) chan message {
	c.mu.Lock()
	defer c.mu.Unlock()
	waiting := c.pending[id]
	delete(c.pending, id)
	return waiting
}

// ask makes a call and decodes its result.
func ask[T any](ctx context.Context, c *client, method string, params object) (result T, err error) {
	response := make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := strconv.Itoa(c.lastID)
	c.pending[id] = response
	c.mu.Unlock()
	defer c.take(id)
	if err := c.process.WriteJSON(ctx, object{"id": json.Number(id), "method": method, "params": params}); err != nil {
		return result, err
	}
	m, err := proc.Await(ctx, c.process, c.done, response)
	if m.Error != nil {
		return result, m.Error
	}
	return decode[T](m.Result), err
}

// call makes a call whose result holds nothing of use.
func (c *client) call(ctx context.Context, method string, params object) error {
	_, err := ask[struct{}](ctx, c, method, params)
	return err
}

// reply answers a request. It fails only if the process is gone, which listen notices too.
func (c *client) reply(request message, field string, value object) {
	_ = c.process.WriteJSON(context.Background(), object{"id": request.ID, field: value})
}

// refuse answers a request that we do not know, without blocking, and ignores a notification.
func (c *client) refuse(m message) {
	if m.ID != nil {
		go c.reply(m, "error", unsupported(m.Method))
	}
}

func unsupported(method string) object {
	return object{"code": methodNotFound, "message": "Reins does not support " + method}
}

func (c *client) close() {
	c.process.Stop()
	<-c.done
}
