package engine_test

import (
	"testing"

	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

func TestHooksHearOfALeftoverTurnOnlyOnceTheyCanUseTheEngine(t *testing.T) {
	var config engine.Config
	p := newPuppet(t, func(c *engine.Config) { config = *c })
	left := thread.Turn{Number: 1, Status: thread.TurnRunning, StartedAt: 1}
	p.must(p.store.Save(store.Batch{ThreadID: id, Turns: []thread.Turn{left}, Record: &store.Record{Unsettled: true}}))

	var next *engine.Engine
	var heard []thread.TurnStatus
	config.AfterTurn = append(config.AfterTurn, func(_ string, turn thread.Turn, _ *thread.Problem) {
		if heard = append(heard, turn.Status); next == nil {
			t.Error("a hook ran before its owner had the engine")
		}
	})
	next = engine.New(config)
	defer next.Close()
	p.must(next.Recover())
	if len(heard) != 1 || heard[0] != thread.TurnInterrupted {
		t.Errorf("the hook heard of %v, want one interrupted turn", heard)
	}
}
