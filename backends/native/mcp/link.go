package mcp

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/thread"
)

// handshakeVersion is the last revision that begins with "initialize". It is tried first on a stream,
// since the request that later ones begin with can make an older server exit.
const handshakeVersion = "2025-11-25"

// link is one connection to a server, from its start to its end.
type link struct {
	ctx   context.Context
	end   context.CancelCauseFunc
	began time.Time
	// ready is closed once there are tools or a failure, and gone once the connection and its process have ended.
	ready, gone chan struct{}
	changed     chan struct{}

	// These are set before ready.
	config  expanded
	child   *child
	session *sdk.ClientSession
	works   bool
	// failure is set before ready if the link never worked, and else before gone.
	failure *thread.Problem
}

func (l *link) await(ctx context.Context) {
	select {
	case <-l.ready:
	case <-ctx.Done():
	}
}

func (l *link) connect(s *server) error {
	kind, err := s.transport()
	if err == nil {
		l.config, err = s.expand(s.place.Env)
	}
	if err != nil {
		return err
	}
	if kind == overHTTP {
		return l.dial(s, kind, "")
	}
	err = l.dial(s, kind, handshakeVersion)
	if _, refused := errors.AsType[*jsonrpc.Error](err); refused {
		return l.dial(s, kind, "")
	}
	return err
}

func (l *link) dial(s *server, kind, version string) (err error) {
	var transport sdk.Transport
	if kind == overStdio {
		l.child, err = startChild(l.ctx, s.name, l.config.MCPServer, s.place)
		transport = l.child
	} else {
		transport, err = remote(s.name, kind, l.config.MCPServer)
	}
	if err != nil {
		return err
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "reins", Version: s.registry.Version}, &sdk.ClientOptions{
		Capabilities: &sdk.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) {
			select {
			case l.changed <- struct{}{}:
			default:
			}
		},
	})
	l.session, err = client.Connect(l.ctx, bounded{transport}, &sdk.ClientSessionOptions{ProtocolVersion: version})
	return err
}

// bounded closes its connection when the context ends, which frees whatever waits on it.
type bounded struct{ sdk.Transport }

func (b bounded) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := b.Transport.Connect(ctx)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { connection.Close() })
	if _, streamable := b.Transport.(*sdk.StreamableClientTransport); streamable {
		return connection, nil
	}
	return &tapping{Connection: connection}, nil
}

// list reads every page of the server's tools.
func (l *link) list(ctx context.Context) (listed []*sdk.Tool, _ error) {
	if offers := l.session.InitializeResult().Capabilities; offers != nil && offers.Tools == nil {
		return nil, nil
	}
	for definition, err := range l.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if listed = append(listed, definition); len(listed) > mostTools {
			return nil, errors.New("its list of tools does not end")
		}
	}
	return listed, nil
}

// release returns when the connection and the process are gone.
func (l *link) release() {
	if l.child != nil {
		l.child.Stop()
	}
	if l.session != nil {
		l.session.Close()
	}
}

// explain words why a released link failed, with no private value in it.
func (l *link) explain(name string, err error) *thread.Problem {
	problem, worded := errors.AsType[*thread.Problem](err)
	if !worded {
		if request, ok := errors.AsType[*url.Error](err); ok {
			err = request.Err // The URL may hold a key.
		}
		problem = thread.Problemf(thread.ProblemCrashed, "%s failed: %s.", label(name), thread.Headline(err.Error(), 400))
		if strings.Contains(err.Error(), http.StatusText(http.StatusUnauthorized)) {
			problem.Remedy = "Give it a valid token in a header. Reins cannot sign in with OAuth."
		}
	}
	if l.child != nil {
		crash := l.child.Crash()
		if errors.Is(err, io.EOF) || errors.Is(err, sdk.ErrConnectionClosed) || thread.IsProblem(err, thread.ProblemCrashed) {
			problem = &thread.Problem{Code: crash.Code, Message: crash.Message}
		}
		problem.Detail = crash.Detail
	}
	mask := l.config.masked
	return &thread.Problem{Code: problem.Code, Message: mask(problem.Message), Remedy: problem.Remedy, Detail: mask(problem.Detail)}
}

func label(name string) string { return "The MCP server `" + name + "`" }
