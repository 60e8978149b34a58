package mcp

import (
	"context"
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reins/backends"
	"reins/backends/proc"
	"reins/tests/stage"
	"reins/thread"
)

// everything starts the reference server, unless the client is to start it.
func everything(t *testing.T, transport, path string) backends.MCPServer {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Fatal(err)
	}
	args := []string{filepath.Join(stage.Repository(), "tests/harnesses/node_modules/@modelcontextprotocol/server-everything/dist/index.js"), transport}
	if path == "" {
		return backends.MCPServer{Command: node, Args: args}
	}
	process, err := proc.Start(proc.Command{Path: node, Args: append([]string{"--import", "./loopback.mjs"}, args...), Dir: "testdata"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Stop)
	for line := range process.Lines() {
		if address, found := strings.CutPrefix(string(line), "listening "); found {
			go func() { _, _ = io.Copy(io.Discard, process) }()
			return backends.MCPServer{URL: address + path}
		}
	}
	t.Fatal(process.Crash().Detail)
	return backends.MCPServer{}
}

func TestReferenceServer(t *testing.T) {
	t.Parallel()
	for transport, path := range map[string]string{"stdio": "", "streamableHttp": "/mcp", "sse": "/sse"} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, serverMap{"all": everything(t, transport, path)}).turn()
			use := func(name, arguments string) string {
				return `{"name":"mcp__all__` + name + `","arguments":` + arguments + `}`
			}
			wantEqual(t, strings.Join(b.offer.Notices, ""), "")
			wantEqual(t, b.offered(), "tool_search tool_call")
			wantIn(t, b.offer.Notes, "all: ", "get-sum")
			wantEqual(t, b.status("all").State, backends.MCPConnected)

			found := b.call("tool_search", `{"query":"sum of two numbers"}`).Text
			wantIn(t, found, `"required":["a","b"]`, "<mcp_instructions>")
			wantEqual(t, strings.HasPrefix(found, "mcp__all__get-sum: "), true)
			wantWithout(t, b.call("tool_search", `{"query":"echo"}`).Text, "<mcp_instructions>")
			_, err := b.try("tool_call", use("get-sum", `{"a":"two","b":3}`))
			wantIn(t, err, "invalid arguments", "Its schema is")
			wantEqual(t, len(b.Proposals()), 0)

			wantIn(t, b.call("tool_call", use("get-sum", `{"a":2,"b":3}`)).Text, "is 5")
			judged := b.Proposals()[0].Call
			wantEqual(t, [3]string{string(judged.Kind), judged.Name, judged.Input}, [3]string{"mcp", "all/get-sum", `{"a":2,"b":3}`})
			wantEqual(t, b.call("tool_call", use("get-tiny-image", `{}`)).Images[0].MediaType, "image/png")
			wantIn(t, b.call("tool_call", use("get-resource-links", `{"count":null}`)).Text, "[Link: ", "<demo://")
			wantIn(t, b.call("tool_call", use("get-resource-reference", `{}`)).Text, "[Resource <demo://", "plaintext resource")

			weather := b.call("tool_call", use("get-structured-content", `{"location":"Chicago"}`)).Text
			wantEqual(t, json.Valid([]byte(weather)), true)
			wantEqual(t, strings.Count(weather, "humidity"), 1)
			events := b.Events()
			wantIn(t, events[len(events)-1].(thread.ItemChanged).Item.Call.Output, "{\n  \"temperature\": ")

			ctx, cancel := context.WithCancel(t.Context())
			b.Answer = func(backends.Proposal) thread.Answer { defer cancel(); return thread.Answer{Accept: true} }
			_, err = b.Run(ctx, b.offer.Tools, "tool_call", json.RawMessage(use("trigger-long-running-operation", `{"duration":600}`)))
			wantEqual(t, err, context.Canceled)
			wantIn(t, b.call("tool_call", use("echo", `{"message":"still here"}`)).Text, "still here")
		})
	}
}
