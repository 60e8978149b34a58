package hazards

import (
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

// A harness writes its own transcript some time after it has acted, so each kill comes as soon as it can.
func TestAgentKnowsTheMessageThatItWasKilledOver(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchReal()
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.carryOn(th)
		for _, word := range []string{"marzipan", "nougat", "praline"} {
			th.Send("Remember " + word + ". " + s.prompt(step{Say: "Noting " + word + s.Model.NewGate().Here() + "."}))
			th.Until("the first words", rig.Said("Noting "+word))
			s.killHarness()
			th.Finish(thread.TurnFailed)
			s.WantHeard(s.carryOn(th), "Remember "+word, true)
		}
	})
}

func TestAgentKnowsTheTurnThatItWasKilledAfter(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchReal()
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.carryOn(th)
		for _, word := range []string{"marzipan", "nougat", "praline"} {
			th.Complete("Remember " + word + ". " + s.prompt(step{Say: "Noted " + word + "."}))
			s.killHarness()
			s.Restart()
			th = s.Watch(th.ID)
			request := s.carryOn(th)
			s.WantHeard(request, "Remember "+word, true)
			s.WantHeard(request, "Noted "+word, true)
		}
	})
}
