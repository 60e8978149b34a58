// Package native is the built-in harness: a coding agent that needs only a model.
package native

import (
	"context"

	"reins/backends"
	"reins/backends/native/guidance"
	"reins/backends/native/mcp"
	"reins/backends/native/providers"
	"reins/thread"
)

// Backend implements backends.Backend.
type Backend struct {
	Providers *providers.Registry
	Servers   *mcp.Registry
}

func (Backend) Traits() backends.Traits {
	return backends.Traits{Label: "Built-in", Modes: thread.Modes, BuiltIn: true}
}

func (b Backend) Probe(ctx context.Context, place backends.Place) (backends.Info, error) {
	info, err := b.Providers.Offer(ctx, place.Env)
	info.Commands = guidance.Load(place).Commands
	return info, err
}

func (Backend) ProjectConfig(dir string) ([]backends.ConfigFile, error) {
	return mcp.ProjectConfig(dir)
}

func (b Backend) Open(ctx context.Context, options backends.Options, host backends.Host) (backends.Session, error) {
	panic("not built yet")
}

func (b Backend) OneShot(ctx context.Context, place backends.Place, aside backends.Aside) (string, error) {
	panic("not built yet")
}
