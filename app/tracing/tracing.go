// Package tracing sends finished turns to the OpenTelemetry collector that the user's OTEL_ variables name, if any.
package tracing

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"reins/store"
	"reins/thread"
)

const (
	// backlog is how many turns may wait for a slow collector.
	backlog = 256
	// flushWithin is how long a collector can hold up the server's end.
	flushWithin = 2 * time.Second
)

// Tracer does nothing until a turn has ended.
type Tracer struct {
	Store *store.Store
	// Env is asked once, and may be slow.
	Env func() []string

	start sync.Once
	turns chan ended
	done  chan struct{}
}

type ended struct {
	threadID string
	turn     thread.Turn
	problem  *thread.Problem
}

// AfterTurn takes a turn whose items are saved. It never waits.
func (t *Tracer) AfterTurn(threadID string, turn thread.Turn, problem *thread.Problem) {
	t.start.Do(func() {
		t.turns, t.done = make(chan ended, backlog), make(chan struct{})
		go t.send()
	})
	select {
	case t.turns <- ended{threadID, turn, problem}:
	default:
		slog.Warn("drop a turn's trace: the collector is too slow", "thread", threadID)
	}
}

// Close sends what is left. No call of AfterTurn may follow or overlap it.
func (t *Tracer) Close() {
	if t.turns == nil {
		return
	}
	close(t.turns)
	select {
	case <-t.done:
	case <-time.After(flushWithin):
		slog.Warn("stop without sending the last traces, if any are wanted", "waited", flushWithin)
	}
}

func (t *Tracer) send() {
	defer close(t.done)
	ctx := context.Background()
	provider, err := newProvider(ctx, t.Env())
	if err != nil {
		slog.Warn("set up tracing", "error", err)
	}
	for e := range t.turns {
		if provider == nil {
			continue
		}
		items, err := t.Store.TurnItems(e.threadID, e.turn.Number)
		if err != nil {
			slog.Warn("read a turn for its trace", "thread", e.threadID, "error", err)
		}
		record(ctx, provider.Tracer("reins"), e, items)
	}
	if provider != nil {
		if err := provider.Shutdown(ctx); err != nil {
			slog.Warn("send the last traces", "error", err)
		}
	}
}
