package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends"
	"reins/backends/native/tools"
	"reins/backends/native/tools/toolstest"
)

// TestMain makes the test binary a server on stdio when it is started as one.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "serve-mcp" {
		firstWait = time.Minute
		os.Exit(m.Run())
	}
	fmt.Println("a banner that is not JSON")
	server := newPeer(&sdk.ServerOptions{SupportedProtocolVersions: strings.Fields(os.Getenv("VERSIONS"))})
	addTool(server, "pids", func(context.Context, string) string {
		daemon := exec.Command("sleep", "600")
		_ = daemon.Start()
		return strconv.Itoa(os.Getpid()) + " " + strconv.Itoa(daemon.Process.Pid)
	})
	addRecordTool(server)
	addTool(server, "secret", func(context.Context, string) string { return "it is " + os.Getenv("API_TOKEN") })
	addTool(server, "die", func(context.Context, string) string {
		fmt.Fprintln(os.Stderr, "out of cheese with", os.Getenv("API_TOKEN"))
		os.Exit(3)
		return ""
	})
	_ = server.Run(context.Background(), &sdk.StdioTransport{})
}

func self() backends.MCPServer {
	path, _ := os.Executable()
	return backends.MCPServer{Command: path, Args: []string{"serve-mcp"}}
}

func newPeer(options *sdk.ServerOptions) *sdk.Server {
	return sdk.NewServer(&sdk.Implementation{Name: "peer", Version: "1"}, options)
}

func addTool(server *sdk.Server, name string, run func(ctx context.Context, arguments string) string) {
	addToolWith(server, &sdk.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object"}`)}, run)
}

func addToolWith(server *sdk.Server, tool *sdk.Tool, run func(ctx context.Context, arguments string) string) {
	server.AddTool(tool, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: run(ctx, string(request.Params.Arguments))}}}, nil
	})
}

func echo(_ context.Context, arguments string) string { return arguments }

func handlerOf(server *sdk.Server) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)
}

func serve(t *testing.T, handler http.Handler) backends.MCPServer {
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	return backends.MCPServer{URL: listener.URL}
}

// bench is a workspace whose user has those servers.
type bench struct {
	*toolstest.Bench
	t        *testing.T
	registry *Registry
	stored   serverMap
	servers  *Servers
	offer    Offer
}

func newBench(t *testing.T, own serverMap) *bench {
	b := &bench{Bench: toolstest.New(t), t: t, stored: own}
	b.registry = &Registry{
		Load:  func() (serverMap, error) { return b.stored, nil },
		Store: func(servers serverMap) error { b.stored = servers; return nil },
	}
	return b
}

// turn makes the offer of a new turn, in a session that it starts if need be.
func (b *bench) turn() *bench {
	if b.servers == nil {
		b.servers = b.registry.Connect(b.Place)
		b.t.Cleanup(b.servers.Close)
	}
	b.offer = b.servers.Offer(b.t.Context())
	return b
}

func (b *bench) offered() string {
	var names []string
	for _, tool := range b.offer.Tools {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

func (b *bench) try(name, arguments string) (tools.Result, error) {
	b.t.Helper()
	return b.Run(b.t.Context(), b.offer.Tools, name, json.RawMessage(arguments))
}

func (b *bench) call(name, arguments string) tools.Result {
	b.t.Helper()
	result, err := b.try(name, arguments)
	if err != nil {
		b.t.Fatalf("%s %s: %v", name, arguments, err)
	}
	return result
}

func (b *bench) status(name string) backends.MCPStatus {
	return b.registry.status(entry{MCPServer: b.stored[name], name: name})
}

// eventually polls for what a server does in the background.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.After(30 * time.Second)
	for tick := time.Tick(2 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-deadline:
			t.Fatal("waited in vain for", what)
		}
	}
}

func wantIn(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("want %q in: %.3000v", part, got)
		}
	}
}

func wantEqual[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func wantWithout(t *testing.T, got any, part string) {
	t.Helper()
	if strings.Contains(fmt.Sprint(got), part) {
		t.Errorf("want no %q in: %.3000v", part, got)
	}
}

// shorten sets a limit for one test, which must not be parallel.
func shorten(t *testing.T, limit *time.Duration, to time.Duration) {
	before := *limit
	*limit = to
	t.Cleanup(func() { *limit = before })
}
