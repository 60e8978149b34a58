// Package native is the built-in harness: a coding agent that needs only a model.
package native

import (
	"context"

	"reins/backends"
	"reins/backends/native/extras"
	"reins/backends/native/guidance"
	"reins/backends/native/mcp"
	"reins/backends/native/memory"
	"reins/backends/native/profiles"
	"reins/backends/native/providers"
	"reins/backends/prices"
	"reins/backends/redact"
	"reins/thread"
)

// Backend implements backends.Backend.
type Backend struct {
	Extras    *extras.Registry
	Providers *providers.Registry
	Servers   *mcp.Registry
	Profiles  profiles.Folder
	Memory    *memory.Store
}

func (Backend) Traits() backends.Traits {
	return backends.Traits{Label: "Built-in", Modes: thread.Modes, BuiltIn: true}
}

// Prepare loads, in the background, the tables that a server's first turn would else wait for one after the other.
func (Backend) Prepare() {
	go redact.New().Redact(" ")
	go prices.Catalog("")
}

func (b Backend) Probe(ctx context.Context, place backends.Place) (backends.Info, error) {
	info, err := b.Providers.Offer(ctx, place.Env)
	info.Commands = guidance.Load(place).Commands
	return info, err
}

func (Backend) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	return mcp.ProjectConfig(dir)
}
