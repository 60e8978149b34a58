package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends/proc"
)

// tap keeps the answer to one call as it came. The SDK decodes a structured result's numbers as floats, which changes long ids.
type tap struct{ proc.Tail }

type tapKey struct{}

func withTap(ctx context.Context) (context.Context, *tap) {
	t := &tap{proc.Tail{Max: 16 << 20}}
	return context.WithValue(ctx, tapKey{}, t), t
}

func tapOf(ctx context.Context) (*tap, bool) {
	t, tapped := ctx.Value(tapKey{}).(*tap)
	return t, tapped
}

// exact returns a structured result as the server wrote it, if the answer, alone or in a stream of events, was heard.
func (t *tap) exact(structured any) json.RawMessage {
	if structured == nil {
		return nil
	}
	for event := range strings.SplitSeq(t.String(), "\ndata:") {
		var answer struct {
			Result struct{ StructuredContent json.RawMessage }
		}
		_ = json.NewDecoder(strings.NewReader(strings.TrimPrefix(event, "data:"))).Decode(&answer) // Other events are passed over.
		if written := answer.Result.StructuredContent; len(written) > 0 {
			return written
		}
	}
	return encode(structured)
}

// tapping feeds the taps of calls that share a stream. Streamable HTTP is tapped request by request: the SDK must see its own connection.
type tapping struct {
	sdk.Connection
	// taps are those of the calls under way, by id.
	taps sync.Map
}

func (c *tapping) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		if t, tapped := tapOf(ctx); tapped {
			c.taps.Store(request.ID, t)
			context.AfterFunc(ctx, func() { c.taps.Delete(request.ID) })
		}
	}
	return c.Connection.Write(ctx, message)
}

func (c *tapping) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		if t, tapped := c.taps.Load(response.ID); tapped {
			fmt.Fprintf(t.(*tap), `{"result":%s}`, response.Result)
		}
	}
	return message, err
}
