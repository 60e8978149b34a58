package model

import (
	"context"
	"sync"
)

// Gate holds replies until it is released. It is made when first named.
type Gate struct {
	Name              string
	reached, released chan struct{}
	reach, release    sync.Once
}

// Gate returns the gate with that name.
func (m *Model) Gate(name string) *Gate {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.gates[name] == nil {
		m.gates[name] = &Gate{Name: name, reached: make(chan struct{}), released: make(chan struct{})}
	}
	return m.gates[name]
}

// NewGate returns a gate that nothing else uses.
func (m *Model) NewGate() *Gate { return m.Gate(newID("gate")) }

// Here is the text that puts the gate inside a step's Say or Think.
func (g *Gate) Here() string { return "{{gate:" + g.Name + "}}" }

// Reached is closed once a reply has come to the gate.
func (g *Gate) Reached() <-chan struct{} { return g.reached }

// Release opens the gate for good.
func (g *Gate) Release() { g.release.Do(func() { close(g.released) }) }

// pass reports false if the caller hung up before the gate opened.
func (g *Gate) pass(ctx context.Context) bool {
	g.reach.Do(func() { close(g.reached) })
	select {
	case <-g.released:
		return true
	case <-ctx.Done():
		return false
	}
}
