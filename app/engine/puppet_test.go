package engine_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reins/app/engine"
	"reins/app/handoff"
	"reins/app/setback"
	"reins/backends"
	"reins/backends/redact"
	"reins/store"
	"reins/thread"
)

// puppet is an engine with one thread, whose backend does only what the test tells it. It serves for
// the orders of events that no real harness can be made to keep; tests/hazards has the rest.
type puppet struct {
	backends.Backend
	backends.Session
	testing.TB
	engine *engine.Engine
	store  *store.Store
	host   backends.Host
	// database is the store's path.
	database string
	// resumed is the handle with which the newest session was opened.
	resumed string
	// opening runs inside Open, and departing before each turn's message leaves.
	opening, departing func()
	// commands delivers what the session is told, and replies is what it answers.
	commands chan command
	replies  chan error
}

type command struct {
	name  string
	input backends.Input
}

const id = "thread"

func newPuppet(t testing.TB, changes ...func(*engine.Config)) *puppet {
	p := &puppet{TB: t, opening: func() {}, departing: func() {}, commands: make(chan command, 8), replies: make(chan error)}
	var err error
	p.database = filepath.Join(t.TempDir(), "reins.db")
	p.store, err = store.Open(p.database)
	p.must(err)
	project := thread.Project{ID: "project", Path: t.TempDir()}
	p.must(p.store.SaveProject(project))
	config := engine.Config{
		Store: p.store, Backend: p.backend,
		Publish: func(string, thread.Change) {}, AfterSend: func(engine.Departure) {}, Settled: func(thread.Thread) {},
		Brief: func(briefing engine.Briefing) (string, bool, error) {
			return handoff.Source{Store: p.store, Redactor: func() *redact.Redactor { return redact.New() }, Label: strings.ToUpper}.Brief(briefing)
		},
		Explain:    setback.Explain,
		BeforeTurn: []func(context.Context, *engine.Departure) error{func(context.Context, *engine.Departure) error { p.departing(); return nil }},
		IdleAfter:  time.Hour, StallAfter: time.Hour, StartWithin: time.Hour,
	}
	for _, change := range changes {
		change(&config)
	}
	p.engine = engine.New(config)
	t.Cleanup(func() {
		p.engine.Close()
		p.must(p.store.Close())
	})
	_, err = p.engine.Add(thread.Thread{ID: id, Project: project.ID, Workspace: project.Path, Settings: thread.Settings{Backend: "puppet"}})
	p.must(err)
	return p
}

// unguarded is the agent of that name, which has one mode.
type unguarded struct{ *puppet }

func (unguarded) Traits() backends.Traits {
	return backends.Traits{Modes: []thread.Mode{thread.ModeFull}}
}

func (p *puppet) backend(name string) (backends.Backend, error) {
	if name == "unguarded" {
		return unguarded{p}, nil
	}
	return p, nil
}

func (p *puppet) Traits() backends.Traits { return backends.Traits{Modes: thread.Modes} }

func (p *puppet) Open(_ context.Context, options backends.Options, host backends.Host) (backends.Session, error) {
	p.host, p.resumed = host, options.Resume
	p.opening()
	return p, nil
}

func (p *puppet) Send(ctx context.Context, input backends.Input) error {
	return p.obey(ctx, command{"send", input})
}

func (p *puppet) Interrupt(ctx context.Context) error { return p.obey(ctx, command{name: "interrupt"}) }

func (p *puppet) Close() {}

func (p *puppet) obey(ctx context.Context, c command) error {
	p.commands <- c
	select {
	case err := <-p.replies:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// expect waits for the session's next command and answers it.
func (p *puppet) expect(name string, reply error) backends.Input {
	p.Helper()
	select {
	case c := <-p.commands:
		if c.name != name {
			p.Fatalf("the session was told to %s, want %s", c.name, name)
		}
		p.replies <- reply
		return c.input
	case <-time.After(time.Minute):
		p.Fatalf("the session was never told to %s", name)
		return backends.Input{}
	}
}

func (p *puppet) send(text string) {
	p.Helper()
	p.must(p.engine.Send(id, thread.Message{ID: text, Text: text}, engine.Delivery{}))
}

// until waits for a snapshot that meets the condition.
func (p *puppet) until(what string, met func(thread.Snapshot) bool) (snapshot thread.Snapshot) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if p.must(p.engine.Subscribe(id, func(taken *thread.Snapshot) { snapshot = *taken })); met(snapshot) {
			return snapshot
		}
	}
	p.Fatalf("gave up waiting for %s: %+v", what, snapshot)
	return snapshot
}

func (p *puppet) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}
