package engine_test

import (
	"context"
	"strings"
	"testing"

	"reins/app/engine"
	"reins/backends"
	"reins/thread"
)

func (p *puppet) Steer(ctx context.Context, input backends.Input) error {
	return p.obey(ctx, command{"steer", input})
}

func TestWhatADeadHarnessMayNotHaveReadGoesWithTheNextMessage(t *testing.T) {
	reply := thread.ItemChanged{Key: "reply", Item: thread.Item{Kind: thread.ItemAssistant, Text: "I will."}}
	for _, serverDies := range []bool{false, true} {
		for _, answered := range []bool{false, true} {
			var config engine.Config
			p := newPuppet(t, func(c *engine.Config) { config = *c })
			p.opening = func() { p.host.Emit(thread.SessionSaved{Handle: "handle"}) }
			p.send("Hello")
			p.expect("send", nil)
			p.host.Emit(thread.ItemChanged{Key: "greeting", Item: reply.Item})
			p.host.Emit(completed)
			p.send("Remember marzipan")
			if p.expect("send", nil); answered {
				p.host.Emit(reply)
			}
			p.must(p.engine.Send(id, thread.Message{ID: "steer", Text: "And nougat"}, engine.Delivery{Steer: true}))
			p.expect("steer", nil)
			if serverDies {
				p.until("everything to be saved", func(thread.Snapshot) bool { return true })
				p.engine = engine.New(config)
				defer p.engine.Close()
				p.must(p.engine.Recover())
			} else {
				p.host.Emit(thread.SessionEnded{Problem: thread.Problemf(thread.ProblemCrashed, "Gone.")})
			}

			p.send("What was it?")
			told := p.expect("send", nil).Background
			if strings.Contains(told, "marzipan") == answered || strings.Count(told, "nougat") != 1 || strings.Contains(told, "Hello") || p.resumed != "handle" {
				t.Errorf("server died: %t, answered: %t; the session %q was told %q", serverDies, answered, p.resumed, told)
			}
		}
	}
}

func TestAMessageThatJoinedAFailedTurnGoesWithTheNext(t *testing.T) {
	for _, status := range []thread.TurnStatus{thread.TurnFailed, thread.TurnCompleted} {
		p := newPuppet(t)
		p.send("Hello")
		p.expect("send", nil)
		p.host.Emit(thread.ItemChanged{Key: "reply", Item: thread.Item{Kind: thread.ItemAssistant, Text: "I will."}})
		p.must(p.engine.Send(id, thread.Message{ID: "steer", Text: "And nougat"}, engine.Delivery{Steer: true}))
		p.expect("steer", nil)
		p.host.Emit(thread.TurnEnded{Status: status})

		p.send("What was it?")
		if told := p.expect("send", nil).Background; strings.Contains(told, "nougat") != (status == thread.TurnFailed) {
			t.Errorf("after a turn that %s, the session was told %q", status, told)
		}
	}
}
