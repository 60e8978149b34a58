// Package wire is what the clients of all three APIs share: building a body from cached pieces,
// reading a stream into a reply, and saying what went wrong. An API is a Dialect.
package wire

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/openai/openai-go/v3/packages/ssestream"

	"reins/backends/native/llm"
)

// Dialect is what is particular to an API.
type Dialect interface {
	// Tool and Message depend on their arguments alone, so their results are kept.
	Tool(model llm.Model, tool llm.Tool) any
	Message(model llm.Model, message *llm.Message) Encoded
	Body(request *Prepared) []byte
	// Post sends the body over the link, with the API's path and headers.
	Post(ctx context.Context, link *Link, request *Prepared, body []byte) (*http.Response, error)
	// Reader returns what adds the data of each event to the draft.
	Reader(draft *Draft) func(data []byte) error
}

// Client is an llm.Client.
type Client struct {
	// Patience is how long the endpoint may stay silent.
	Patience time.Duration

	endpoint llm.Endpoint
	dialect  Dialect
	last     Prepared
}

func New(endpoint llm.Endpoint, model llm.Model, dialect Dialect) *Client {
	return &Client{Patience: patience(endpoint, model), endpoint: endpoint, dialect: dialect}
}

func (c *Client) Body(request llm.Request) ([]byte, error) {
	c.last.update(c.dialect, request)
	return c.dialect.Body(&c.last), nil
}

func (c *Client) Stream(ctx context.Context, request llm.Request, delta func(llm.Delta)) (llm.Reply, error) {
	body, _ := c.Body(request)
	attempt, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	link := &Link{Endpoint: c.endpoint, patience: c.Patience}
	link.silence = time.AfterFunc(c.Patience, func() { cancel(errSilent) })
	defer link.silence.Stop()

	draft := &Draft{History: request.Messages, delta: delta}
	err := c.read(attempt, link, body, draft)
	switch {
	case err == nil:
		return draft.reply(), nil
	case ctx.Err() != nil:
		return llm.Reply{}, ctx.Err()
	case errors.Is(context.Cause(attempt), errSilent):
		err = errSilent
	}
	return llm.Reply{}, link.explain(err)
}

func (c *Client) read(ctx context.Context, link *Link, body []byte, draft *Draft) error {
	response, err := c.dialect.Post(ctx, link, &c.last, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	events, read, started := ssestream.NewDecoder(response), c.dialect.Reader(draft), false
	for events.Next() {
		started = true
		if data := bytes.TrimSpace(events.Event().Data); len(data) > 0 {
			if err := read(data); err != nil {
				return err
			}
		}
		if draft.Closed {
			return nil
		}
	}
	switch {
	case draft.Complete:
		return nil
	case events.Err() != nil:
		return events.Err()
	case !started:
		return link.notAStream()
	}
	return errBrokeOff
}
