// Package mcp gives the built-in harness the tools of MCP servers.
package mcp

import (
	"context"

	"reins/backends"
	"reins/backends/native/tools"
)

// Registry holds the user's own servers and the last known status of every server. It is safe for concurrent use.
type Registry struct{}

// ProjectConfig lists a project's .mcp.json and what it would run.
func ProjectConfig(dir string) ([]backends.ConfigFile, error) { return nil, nil }

// Servers are one session's connections.
type Servers struct{}

// Connect starts the user's servers, and the project's if it is trusted, in the background.
func (r *Registry) Connect(place backends.Place) *Servers { return &Servers{} }

// Offer is what the servers add to a turn.
type Offer struct {
	// Tools are in a stable order. They should change seldom, since a change costs the prompt cache.
	Tools []tools.Tool
	Notes []tools.Note
	// Notices tell the user of servers that failed. Each is given once.
	Notices []string
}

// Offer is called before each turn. It follows changes in Settings and waits, for a bounded time, for servers that are starting.
func (s *Servers) Offer(ctx context.Context) Offer { return Offer{} }

// Close returns when every server that was started is gone.
func (s *Servers) Close() {}
