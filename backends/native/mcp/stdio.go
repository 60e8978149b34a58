package mcp

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

// child is a server's process as a transport. The SDK's own would leave descendants running, and give up at a stray line of output.
type child struct {
	*proc.Process
	messages chan jsonrpc.Message
}

func startChild(ctx context.Context, name string, server backends.MCPServer, place backends.Place) (*child, error) {
	env := place.Env
	for key, value := range server.Env {
		env = proc.Setenv(env, key, value)
	}
	program := server.Command
	if rest, found := strings.CutPrefix(program, "~/"); found {
		program = filepath.Join(proc.Home(env), rest)
	} else if isRelative(program) {
		program = filepath.Join(place.Dir, program)
	}
	path, err := proc.LookPath(program, env)
	if err != nil {
		return nil, thread.Problemf(thread.ProblemMissing, "The MCP server `%s` needs the program `%s`, which was not found.", name, server.Command).
			WithRemedy("Install it, or give its full path without arguments.")
	}
	process, err := proc.Start(proc.Command{Label: label(name), Path: path, Args: server.Args, Dir: place.Dir, Env: env})
	if err != nil {
		return nil, err
	}
	c := &child{process, make(chan jsonrpc.Message)}
	go c.listen(ctx)
	return c, nil
}

func (c *child) listen(ctx context.Context) {
	defer close(c.messages)
	for line := range c.Lines() {
		if message, err := jsonrpc.DecodeMessage(line); err == nil {
			select {
			case c.messages <- message:
			case <-ctx.Done():
			}
		}
	}
}

func (c *child) Connect(context.Context) (sdk.Connection, error) { return c, nil }

func (c *child) Read(context.Context) (jsonrpc.Message, error) {
	if message, open := <-c.messages; open {
		return message, nil
	}
	return nil, io.EOF
}

func (c *child) Write(ctx context.Context, message jsonrpc.Message) error {
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return c.WriteJSON(ctx, json.RawMessage(encoded))
}

func (c *child) Close() error {
	c.Stop()
	return nil
}

func (c *child) SessionID() string { return "" }
