// Package api is the wire protocol between the server and its clients: JSON over
// one WebSocket. The frontend's TypeScript types are generated from it.
package api

import (
	"encoding/json"
	"reflect"

	"reins/thread"
)

const (
	// SocketPath is where the WebSocket is served.
	SocketPath = "/socket"
	// Protocol is the first subprotocol that a client offers. The second is the token.
	Protocol = "reins"
	// AttachmentsPath takes a POST of a file's bytes with ?name= and answers with the
	// attachment or a problem; a GET of AttachmentsPath/ID returns the bytes. Both need a bearer token.
	AttachmentsPath = "/attachments"
	// TicketPath takes a POST of a one-time ticket and answers with the token, both as plain text.
	TicketPath = "/ticket"
	// DownloadsPath leads the path of each Download.
	DownloadsPath = "/downloads"
	// CheckPath answers a bearer token with 204 or 401, since a browser does not say why a handshake failed.
	CheckPath = "/check"
	// ThreadHeader, on the handshake, names the thread whose agent started the client.
	ThreadHeader = "Reins-Thread"
)

// Call is a command from a client. Its ID is unique across clients and time;
// a repeat with the same ID is harmless.
type Call struct {
	ID     string          `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// Frame is a message from the server: the reply to a call, a change to a
// subscribed thread, or a change to the app.
type Frame struct {
	ID     string          `json:"id,omitempty"`
	Result json.RawMessage `json:"result,omitempty"`
	Error  *thread.Problem `json:"error,omitempty"`

	// To is the id of the thread that Change is about.
	To     string         `json:"to,omitempty"`
	Change *thread.Change `json:"change,omitempty"`
	// SameText means that the text of Change's item is left out, being that of the last such item on this connection.
	SameText bool `json:"sameText,omitempty"`

	App *AppChange `json:"app,omitempty"`
}

// Item is the item that the frame adds or replaces, or nil.
func (f Frame) Item() *thread.Item {
	if f.Change == nil {
		return nil
	}
	return f.Change.Item
}

// Download is a file that a GET of Path returns once, within a minute and with no token.
type Download struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// None is the parameters or result of a method that has none.
type None struct{}

// Method names a call and fixes the types of its parameters and result.
type Method[Params, Result any] string

// Signature is a method's types, for the TypeScript generator.
type Signature struct {
	Name           string
	Params, Result reflect.Type
}

// Signatures lists every method.
var Signatures []Signature

func method[Params, Result any](name string) Method[Params, Result] {
	Signatures = append(Signatures, Signature{name, reflect.TypeFor[Params](), reflect.TypeFor[Result]()})
	return Method[Params, Result](name)
}
