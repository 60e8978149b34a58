// Package client talks to a Reins server over its WebSocket.
package client

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/gorilla/websocket"

	"reins/app/api"
	"reins/app/config"
	"reins/thread"
)

// ErrGone means that the socket has closed.
var ErrGone = thread.Problemf(thread.ProblemConflict, "The Reins server has gone.").WithRemedy("Run the command again to start it.")

// Address is a server and the right to use it.
type Address struct {
	URL, Token string
	// Thread is the id of the thread whose agent started this client, if one did.
	Thread string
}

// Client is one connection. It is safe for concurrent use.
type Client struct {
	Address Address
	// Version is the server's.
	Version string
	// stays is why an older server has not made way.
	stays string

	socket  *websocket.Conn
	writing sync.Mutex
	// replies holds a chan api.Frame for each call under way.
	replies sync.Map
	pushes  chan api.Frame
	// gone is closed when the socket is, and closed when the owner has lost interest.
	gone, closed chan struct{}
	closing      sync.Once
}

func Dial(ctx context.Context, address Address) (*Client, error) { return dial(ctx, address, "") }

// dial offers a program, if one is given, in place of an older server.
func dial(ctx context.Context, address Address, program string) (*Client, error) {
	dialer := websocket.Dialer{Subprotocols: []string{api.Protocol, address.Token}}
	header := http.Header{api.ThreadHeader: {address.Thread}, api.VersionHeader: {config.Version}, api.ProgramHeader: {url.PathEscape(program)}}
	socket, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(address.URL, "http")+api.SocketPath, header)
	if response != nil {
		defer func() { _ = response.Body.Close() }()
	}
	if err != nil {
		if problem := new(thread.Problem); response != nil && json.NewDecoder(response.Body).Decode(problem) == nil {
			return nil, problem
		}
		return nil, err
	}
	c := &Client{Address: address, socket: socket, pushes: make(chan api.Frame), gone: make(chan struct{}), closed: make(chan struct{})}
	c.Version, c.stays = response.Header.Get(api.VersionHeader), response.Header.Get(api.StaysHeader)
	incoming := make(chan api.Frame)
	go c.read(incoming)
	go c.buffer(incoming)
	return c, nil
}

// Note is what the user should know if the server is of another version, and else is empty.
func (c *Client) Note() string {
	if config.Newer(c.Version, config.Version) {
		return fmt.Sprintf("This is Reins %s, and the server is the newer %s. `reins stop` ends it.", config.Version, c.Version)
	}
	return c.stays
}

// Pushes delivers the changes of the subscriptions, and is closed after the last once the socket is gone.
func (c *Client) Pushes() <-chan api.Frame { return c.pushes }

func (c *Client) Close() {
	c.closing.Do(func() {
		close(c.closed)
		_ = c.socket.Close()
	})
}

func (c *Client) read(incoming chan<- api.Frame) {
	defer close(incoming)
	defer close(c.gone)
	var lastText string
	for {
		var frame api.Frame
		if c.socket.ReadJSON(&frame) != nil {
			return
		}
		if item := frame.Item(); item != nil {
			if frame.SameText {
				item.Text = lastText
			}
			lastText = item.Text
		}
		if reply, awaited := c.replies.LoadAndDelete(frame.ID); awaited {
			reply.(chan api.Frame) <- frame
		} else if frame.ID == "" {
			select {
			case incoming <- frame:
			case <-c.closed:
			}
		}
	}
}

// buffer holds any number of pushes, so that one not yet taken never holds up a reply.
func (c *Client) buffer(incoming <-chan api.Frame) {
	defer close(c.pushes)
	var waiting []api.Frame
	for incoming != nil || len(waiting) > 0 {
		var out chan<- api.Frame
		var next api.Frame
		if len(waiting) > 0 {
			out, next = c.pushes, waiting[0]
		}
		select {
		case frame, open := <-incoming:
			if open {
				waiting = append(waiting, frame)
			} else {
				incoming = nil
			}
		case out <- next:
			waiting = waiting[1:]
		case <-c.closed:
			return
		}
	}
}

// Call calls a method. An error from the server is a *thread.Problem.
func Call[P, R any](ctx context.Context, c *Client, method api.Method[P, R], params P) (R, error) {
	return CallWithID(ctx, c, rand.Text(), method, params)
}

// CallWithID is Call for a caller that needs to know the call's id, or repeats a call.
func CallWithID[P, R any](ctx context.Context, c *Client, id string, method api.Method[P, R], params P) (result R, err error) {
	encoded, err := json.Marshal(params)
	if err != nil {
		return result, err
	}
	frame, err := c.exchange(ctx, api.Call{ID: id, Method: string(method), Params: encoded})
	if err != nil {
		return result, err
	} else if frame.Error != nil {
		return result, frame.Error
	}
	return result, json.Unmarshal(frame.Result, &result)
}

func (c *Client) exchange(ctx context.Context, call api.Call) (api.Frame, error) {
	reply := make(chan api.Frame, 1)
	c.replies.Store(call.ID, reply)
	defer c.replies.Delete(call.ID)
	c.writing.Lock()
	err := c.socket.WriteJSON(call)
	c.writing.Unlock()
	if err != nil {
		return api.Frame{}, ErrGone
	}
	select {
	case frame := <-reply:
		return frame, nil
	case <-ctx.Done():
		return api.Frame{}, ctx.Err()
	case <-c.gone:
		if len(reply) > 0 {
			return <-reply, nil
		}
		return api.Frame{}, ErrGone
	}
}
