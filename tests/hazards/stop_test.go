package hazards

import (
	"slices"
	"strings"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

func (s *scene) stopAndCarryOn(th *rig.Thread) rig.View {
	s.t.Helper()
	th.Stop()
	th.Finish(thread.TurnInterrupted)
	view := s.wantAtRest(th, thread.StatusInterrupted)
	rig.Equal(s.Rig, "errors", view.Of(thread.ItemError), []thread.Item{})
	s.carryOn(th)
	return view
}

func (s *scene) stopWhileStreaming(th *rig.Thread) {
	s.t.Helper()
	s.stream(th, "Half a reply ")
	view := s.stopAndCarryOn(th)
	s.Want("the partial text", rig.Said("Half a reply ")(view))
}

func (s *scene) stopInATool(th *rig.Thread) {
	s.t.Helper()
	tool := s.newLifeline()
	th.Send(s.prompt(step{Shell: tool.command()}, done))
	th.Answer(th.Request(thread.RequestApproval), allow)
	tool.waitForStart(1)
	view := s.stopAndCarryOn(th)
	tool.waitForEnd("after Stop")
	rig.Equal(s.Rig, "outcome", view.Calls()[len(view.Calls())-1].Outcome, thread.OutcomeInterrupted)
}

func (s *scene) stopInAnApproval(th *rig.Thread) rig.View {
	s.t.Helper()
	th.Send(s.prompt(step{Shell: "touch made"}, done))
	request := th.Request(thread.RequestApproval)
	view := s.stopAndCarryOn(th)
	s.wantClosed(th, request)
	s.wantNothingMade()
	return view
}

func TestStopDuringStartup(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		starting := s.newLifeline()
		s.launchWith("exec " + starting.command())
		s.serve()
		th := s.thread(thread.ModeAsk)
		prompt := s.prompt(done)
		th.Send(prompt)
		starting.waitForStart(1)
		th.Stop()
		th.Finish(thread.TurnInterrupted)
		rig.Equal(s.Rig, "messages", s.wantAtRest(th, thread.StatusInterrupted).Texts(thread.ItemUser), []string{prompt})

		s.launchReal()
		rig.Equal(s.Rig, "copies of the stopped message in the next one's context", copies(s.carryOn(th), prompt), 1)
		rig.Equal(s.Rig, "requests for the stopped message", len(s.Model.Requests(prompt)), 0)
		starting.waitForEnd("after Stop")
	})
}

func TestStopWhileStreamingInAToolAndInAnApproval(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.stopWhileStreaming(th)
		s.stopInATool(th)
		s.stopInAnApproval(th)
	})
}

func TestStopEndsAHarnessThatIgnoresIt(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchRelayed().set(dropping(s.interrupt))
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.stopWhileStreaming(th)
		s.stopInATool(th)
		notices := s.stopInAnApproval(th).Texts(thread.ItemNotice)
		forced := slices.DeleteFunc(notices, func(text string) bool { return !strings.Contains(text, "did not answer Stop") })
		rig.Equal(s.Rig, "notices that the harness was ended", len(forced), 3)
	})
}

func TestNoCallStartsAfterStop(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchRelayed().set(dropping(s.interrupt))
		s.serve()
		th, gate := s.thread(thread.ModeFull), s.Model.NewGate()
		th.Send(s.prompt(step{Gate: gate.Name, Shell: "touch made"}, done))
		s.Reach(gate)
		th.Stop()
		gate.Release()
		th.Finish(thread.TurnInterrupted)
		s.Stop()
		s.wantNothingMade()
	})
}
