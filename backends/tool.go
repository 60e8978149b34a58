package backends

import (
	"context"
	"encoding/json"
	"time"

	"reins/thread"
)

// Tool is one of Reins' own tools. It keeps to its thread's project, and only reads unless it has Judge.
type Tool struct {
	Name, Description string
	// Schema is the JSON Schema of the input.
	Schema json.RawMessage
	// Title names the object of a call, even of one whose input is wrong.
	Title func(input json.RawMessage) string
	// Run returns the text for the model, already redacted and of bounded size.
	Run func(ctx context.Context, input json.RawMessage) (string, error)
	// Judge marks a tool that acts: Run is reached once for each allowed call, with the input that was judged, and by no other way.
	// It runs under the thread's lock, again whenever the thread's settings or the rules change, and must not block.
	Judge func(t thread.Thread, input json.RawMessage) Act
}

// Act is a Tool's own say about a call. The user's ask and deny rules come before an allow, and their deny rules before all.
type Act struct {
	// Ruling holds in every mode; an ask is never settled by a rule or the reviewer. If empty, the call is judged like any unknown tool's.
	Ruling thread.Ruling
	// Reason is a sentence that goes with a Ruling, or without one says why the mode asks.
	Reason string
	// Facts are shown on the card in place of the input.
	Facts []thread.Fact
}

type roomKey struct{}

// WithRoom tells a Tool how many bytes of its result the model will be shown.
func WithRoom(ctx context.Context, bytes int) context.Context {
	return context.WithValue(ctx, roomKey{}, bytes)
}

// Room returns what WithRoom gave, if it was called.
func Room(ctx context.Context) (bytes int, known bool) {
	bytes, known = ctx.Value(roomKey{}).(int)
	return bytes, known
}

type itemKey struct{}

// WithItem tells a Tool that acts the Seq of its call.
func WithItem(ctx context.Context, seq int64) context.Context {
	return context.WithValue(ctx, itemKey{}, seq)
}

// Item returns what WithItem gave, or 0.
func Item(ctx context.Context) int64 {
	seq, _ := ctx.Value(itemKey{}).(int64)
	return seq
}

// OwnToolsPass is why a call of a Tool that only reads is allowed in every mode.
const OwnToolsPass = "It only reads this project's threads."

// LongestToolCall is the time-out to give the ToolServer: a delegate may wait for a user who is away.
const LongestToolCall = 20 * 24 * time.Hour

// ToolServer is where a harness reaches a thread's Tools over MCP's streamable HTTP, on loopback.
// A backend reports a call of one like any MCP call, named Name+"/"+tool and with its Input; the host does the rest.
type ToolServer struct {
	// Name is what the harness must call the server. It has only letters and digits, and no project can foresee it.
	Name string
	URL  string
	// Token is sent as "Authorization: Bearer TOKEN". It must stay out of environments, command lines and the user's files.
	Token string
}

// Adopt reports whether an MCP call is to the ToolServer, and then makes it read as the built-in harness's would.
func (o *Options) Adopt(call *thread.ToolCall) bool {
	for _, tool := range o.Tools {
		if o.ToolServer != nil && call.Kind == thread.ToolMCP && call.Name == o.ToolServer.Name+"/"+tool.Name {
			call.Kind, call.Name, call.Title = thread.ToolOther, tool.Name, tool.Title(json.RawMessage(call.Input))
			return true
		}
	}
	return false
}
