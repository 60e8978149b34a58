package hazards

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

func stalled(v rig.View) bool { return v.State.StalledSince != 0 }

func TestTurnSettlesHoweverItsEndIsGarbled(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		s.serve()
		th := s.thread(thread.ModeAsk)

		s.t.Log("with no final event")
		dropped := make(chan struct{})
		tap.set(func(line Line) Passed {
			if line.is(s.final) {
				close(dropped)
				return Passed{}
			}
			return untouched(line)
		})
		s.carryOn(th)
		await(s, "the final event", dropped)
		s.wantAtRest(th, thread.StatusIdle)

		// In these the final event is the one sign of the end, and nothing follows it.
		for how, garble := range map[string]func(string) string{
			"with no last newline": strings.TrimSpace,
			"with a wrong turn id": func(text string) string { return s.turnID.ReplaceAllString(text, "${1}another-turn") },
		} {
			s.t.Log(how)
			var ended, garbled atomic.Bool
			tap.set(func(line Line) Passed {
				switch {
				case line.is(s.idle) || line.FromHarness && ended.Load():
					return Passed{}
				case line.is(s.final):
					ended.Store(true)
					garbled.Store(garble(line.Text) != line.Text)
					return Passed{Text: garble(line.Text)}
				}
				return untouched(line)
			})
			s.carryOn(th)
			s.Want("a garbled final event", garbled.Load())
			s.wantAtRest(th, thread.StatusIdle)
		}
		tap.set(untouched)
		s.carryOn(th)
	})
}

func TestExitInMidLineFailsTheTurnAndKeepsItsText(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		s.serve()
		th := s.thread(thread.ModeAsk)
		gate := s.stream(th, "Half a reply ")
		tap.set(func(line Line) Passed {
			if line.is(s.delta) {
				return Passed{Text: line.Text[:len(line.Text)/2], Exit: true}
			}
			return untouched(line)
		})
		gate.Release()
		th.Finish(thread.TurnFailed)
		view := s.wantAtRest(th, thread.StatusFailed)
		s.wantProblem(view, thread.ProblemCrashed, s.label, "exit status 1", "the relay was told to die")
		rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Half a reply "})

		tap.set(untouched)
		rig.Only(s.Rig, "message", s.retry(th).Of(thread.ItemUser))
		s.wantAtRest(th, thread.StatusIdle)
	})
}

func TestTurnWithNoSignOfItsEndShowsAsStalled(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		tap.set(dropping(s.final, s.idle))
		s.config.StallSeconds = 0.2
		s.serve()
		th := s.thread(thread.ModeAsk)
		th.Send(s.prompt(step{Shell: "cat notes.txt"}, done))
		th.Until("the reply", func(v rig.View) bool { return rig.Said("Done.")(v) && !stalled(v) })
		rig.Equal(s.Rig, "status", th.Until("the stall", stalled).Thread.Status, thread.StatusWorking)

		th.Stop()
		th.Finish(thread.TurnInterrupted)
		s.wantAtRest(th, thread.StatusInterrupted)
		tap.set(untouched)
		s.carryOn(th)
	})
}

func TestSilentToolIsLeftAlone(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.config.StallSeconds, s.config.IdleSeconds = 0.1, 0.1
		s.serve()
		th, tool := s.thread(thread.ModeFull), s.newLifeline()
		th.Send(s.prompt(step{Shell: tool.command()}, done))
		tool.waitForStart(1)

		// A thread whose model is silent shows that the limit has passed, and that a word ends a stall.
		silent := s.thread(thread.ModeAsk)
		gate := s.stream(silent, "Let me think ")
		silent.Until("the stall", stalled)
		gate.Release()
		silent.Until("the stall to end before the turn", func(v rig.View) bool { return !stalled(v) && v.Busy() })
		silent.Finish(thread.TurnCompleted)

		view := th.Load()
		s.Want("a working thread that is not stalled", view.Busy() && !stalled(view))
		tool.release()
		calls := th.Finish(thread.TurnCompleted).Calls()
		s.Want("the tool to end well", slices.ContainsFunc(calls, func(call thread.ToolCall) bool { return call.Outcome == thread.OutcomeOK }))
	})
}
