package acp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"reins/backends/proc"
)

// object is a JSON object that we send.
type object = map[string]any

// decode fills what it can. A field whose type has changed stays empty, and so does all of a garbled value.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// peer is the connection to one agent.
type peer struct {
	process    *proc.Process
	connection *sdk.Connection
	// done is closed when the output has ended and all of it was handled.
	done chan struct{}
}

func newPeer(process *proc.Process) *peer {
	return &peer{process: process, done: make(chan struct{})}
}

func (p *peer) Write(line []byte) (int, error) {
	return len(line), p.process.WriteJSON(context.Background(), json.RawMessage(line))
}

// listen handles notifications in order, and each request on a goroutine of its own.
//
// The SDK hangs up on a line of 10 MB and on a burst of 1024 notifications, which a large diff and a
// long replay reach. So notifications and the parameters of requests go around it.
func (p *peer) listen(notified func(method string, params []byte), requested sdk.MethodHandler) {
	var parameters sync.Map
	reader, writer := io.Pipe()
	p.connection = sdk.NewConnection(func(ctx context.Context, method string, id json.RawMessage) (result any, refusal *sdk.RequestError) {
		stored, _ := parameters.LoadAndDelete(string(id))
		params, _ := stored.(json.RawMessage)
		p.process.Contain(func() { result, refusal = requested(ctx, method, params) })
		return result, refusal
	}, p, reader)
	p.connection.SetLogger(slog.New(slog.DiscardHandler))
	go func() {
		<-p.connection.Done()
		reader.Close()
		_ = p.process.Crash() // It ends an agent that the SDK has hung up on.
	}()
	go func() {
		defer close(p.done)
		defer writer.Close()
		p.process.Contain(func() {
			for line := range p.process.Lines() {
				switch m := decode[message](line); {
				case m.Method == "" && m.ID == nil:
					continue
				case m.Method == "" || m.Method == sdk.ProtocolMethodCancelRequest:
				case m.ID == nil:
					notified(m.Method, m.Params)
					continue
				default:
					parameters.Store(string(m.ID), m.Params)
					line, _ = json.Marshal(message{ID: m.ID, Method: m.Method, Params: m.ID})
				}
				_, _ = writer.Write(append(line, '\n')) // It fails only once the connection is over.
			}
		})
	}()
}

// ask makes a request. Its error is an *sdk.RequestError only if the agent refused.
func ask[T any](ctx context.Context, p *peer, method string, params any) (result T, err error) {
	raw, err := sdk.SendRequest[json.RawMessage](p.connection, ctx, method, params)
	if err == nil {
		return decode[T](raw), nil
	}
	if ctx.Err() != nil {
		return result, ctx.Err()
	}
	// The SDK reports a broken connection as if the agent had answered so.
	if refusal, ok := errors.AsType[*sdk.RequestError](err); ok && refusal.Message == "Internal error" && decode[struct{ Error string }](refusal.Data).Error != "" {
		select {
		case <-p.connection.Done():
			return result, p.process.Crash()
		case <-p.process.Exited():
			return result, p.process.Crash()
		default:
		}
	}
	return result, err
}

func (p *peer) close() {
	p.process.Stop()
	<-p.done
}
