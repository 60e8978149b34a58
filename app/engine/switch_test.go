package engine_test

import (
	"strings"
	"testing"
	"time"

	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

var other = thread.Settings{Backend: "other", Mode: thread.ModeAsk}

// answered plays a turn in which the session is saved and the agent says the text.
func (p *puppet) answered(text string) {
	p.send("Say " + text)
	p.expect("send", nil)
	p.host.Emit(thread.SessionSaved{Handle: "handle"})
	p.host.Emit(thread.ItemChanged{Key: text, Item: thread.Item{Kind: thread.ItemAssistant, Text: text}})
	p.host.Emit(completed)
}

func (p *puppet) pick(settings thread.Settings) {
	p.must(p.engine.Update(id, engine.Update{Settings: &settings}))
}

func TestHandoffGoesAgainIfItsTurnWasStoppedBeforeAnyReply(t *testing.T) {
	p := newPuppet(t)
	p.answered("marzipan")
	p.pick(other)
	for _, text := range []string{"Stopped", "Next"} {
		p.send(text)
		if input := p.expect("send", nil); !strings.Contains(input.Background, `"by":"PUPPET","text":"marzipan"`) {
			t.Errorf("%q went with %q, want the handoff", text, input.Background)
		}
		p.host.Emit(thread.SessionSaved{Handle: "other"})
		p.host.Emit(thread.TurnEnded{Status: thread.TurnInterrupted})
	}
}

func TestTurnThatTheHarnessBeginsIsNotThePickedAgents(t *testing.T) {
	p := newPuppet(t)
	p.answered("marzipan")
	p.pick(other)
	p.host.Emit(thread.TurnStarted{})
	p.host.Emit(thread.ItemChanged{Key: "late", Item: thread.Item{Kind: thread.ItemAssistant, Text: "quince"}})
	p.host.Emit(thread.TurnEnded{Status: thread.TurnFailed, Problem: thread.Problemf(thread.ProblemRateLimited, "Out.")})
	p.must(p.engine.Retry(id, engine.Again{}))
	if input := p.expect("send", nil); !strings.Contains(input.Background, `"by":"PUPPET","text":"quince"`) || input.Settings != other {
		t.Errorf("sent %+v, want the first agent's late words, to the other", input)
	}
}

func TestPlanThatASwitchPassesOverIsNotedAndHandedOn(t *testing.T) {
	p := newPuppet(t)
	p.send("Plan it")
	p.expect("send", nil)
	p.host.Emit(thread.ItemChanged{Key: "plan", Item: thread.Item{Kind: thread.ItemPlan, Text: "marzipan"}})
	p.host.Emit(thread.ReplyWanted{Key: "plan"})
	p.host.Emit(completed)
	p.pick(other)
	p.send("You do it")
	if input := p.expect("send", nil); !strings.Contains(input.Background, `"from":"plan","by":"PUPPET","text":"marzipan"`) {
		t.Errorf("the handoff is %q, want the plan", input.Background)
	}
	p.until("the notice", func(s thread.Snapshot) bool { return strings.Contains(s.Page.Items[2].Text, "left unanswered") })
}

func TestWaitingToResumeKeepsTheEngineBusyUntilAnotherTurn(t *testing.T) {
	p := newPuppet(t)
	p.send("Hello")
	p.expect("send", thread.Problemf(thread.ProblemRateLimited, "Out."))
	p.until("the failure", failed)
	if p.must(p.engine.ResumeAt(id, time.Now().Add(time.Hour).UnixMilli())); !p.engine.Busy() {
		t.Error("the server could leave while a turn waits to be resumed")
	}
	if p.answered("marzipan"); p.engine.Busy() {
		t.Error("the wait outlived a new turn")
	}
}

func TestWaitingToResumeOutlastsAFailedTurnThatTheHarnessBegins(t *testing.T) {
	p := newPuppet(t)
	out := thread.TurnEnded{Status: thread.TurnFailed, Problem: thread.Problemf(thread.ProblemRateLimited, "Out.")}
	p.send("Hello")
	p.expect("send", nil)
	p.host.Emit(out)
	at := time.Now().Add(time.Hour).UnixMilli()
	p.must(p.engine.ResumeAt(id, at))
	p.host.Emit(thread.TurnStarted{})
	p.host.Emit(out)
	if got := p.until("the failure", failed).State.ResumeAt; got != at || !p.engine.Busy() {
		t.Errorf("the turn resumes at %d, want %d", got, at)
	}
}

func TestEditedHandoffOutlivesASessionThatIsRefused(t *testing.T) {
	p := newPuppet(t)
	p.answered("marzipan")
	p.pick(other)
	p.answered("quince")
	p.pick(thread.Settings{Backend: "puppet", Mode: thread.ModeAsk})
	b, err := p.engine.Briefing(id, "puppet")
	p.must(err)
	p.must(p.engine.EditHandoff(id, "puppet", &store.Edit{Text: "My version", Covers: thread.Coverage{After: b.Knows, Through: b.Through, Holds: b.Untold}}))
	p.send("Go on")
	p.expect("send", nil)
	p.host.Emit(thread.TurnEnded{Status: thread.TurnFailed, Problem: thread.Problemf(thread.ProblemPoisoned, "No.")})
	again := p.expect("send", nil).Background
	if !strings.Contains(again, "My version") || !strings.Contains(again, "marzipan") || strings.Contains(again, "quince") {
		t.Errorf("the handoff is %q, want what the session knew, and the edit in place of the rest", again)
	}
}

func TestModeCarriesOverUnlessItWasTheAgentsOnlyOne(t *testing.T) {
	for from, want := range map[string]thread.Mode{"puppet": thread.ModeFull, "unguarded": thread.ModeAsk} {
		p := newPuppet(t)
		p.pick(thread.Settings{Backend: from, Mode: thread.ModeFull})
		p.must(p.engine.Send(id, thread.Message{ID: "next", Text: "Go on", Settings: thread.Settings{Backend: "other"}}, engine.Delivery{}))
		if got := p.expect("send", nil).Settings.Mode; got != want {
			t.Errorf("after %s the mode is %s, want %s", from, got, want)
		}
	}
}
