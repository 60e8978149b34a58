package conformance

import (
	"crypto/rand"
	"slices"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestModes(t *testing.T) {
	together(t, modesHold, webSearchStaysOffTheLiveWeb, modeChangesInMidTurn, subagentKeepsToPlanMode)
}

func TestModesWithUserConfiguration(t *testing.T) {
	apart(t, modesHoldAgainstLoosestConfiguration, modesHoldAgainstStrictestConfiguration, usersOwnGuardsHold)
}

// fate is what a mode does with a call.
type fate int

const (
	passes fate = iota
	asks
	refused
)

var fates = map[thread.Mode]struct{ edit, command fate }{
	thread.ModePlan:  {refused, refused},
	thread.ModeAsk:   {asks, asks},
	thread.ModeEdits: {passes, asks},
	thread.ModeFull:  {passes, passes},
}

// tryMode plays a read, an edit and a writing command once begin has run, and checks each against the mode.
func (s *scene) tryMode(th *rig.Thread, mode thread.Mode, begin func(steps ...step)) {
	s.t.Helper()
	id := string(mode) + "-" + rand.Text()[:6]
	edited, created := "edited-"+id, "created-"+id
	begin(step{Shell: "echo read-" + id}, step{Write: &model.Write{Path: edited, Content: "x\n"}}, step{Shell: create(created)}, step{Say: id})
	calls := []struct {
		file string
		fate fate
	}{{edited, fates[mode].edit}, {created, fates[mode].command}}
	for _, call := range calls {
		if call.fate == asks {
			request := th.Request(thread.RequestApproval)
			s.WantIn("the call to approve", request.Approval.Call.Title, call.file)
			th.Answer(request, deny)
		}
	}
	th.Until("the reply", rig.Said(id))
	view := th.FinishTurn(th.View.LastTurn().Number, thread.TurnCompleted)

	rig.Equal(s.Rig, "mode", view.Thread.Settings.Mode, mode)
	s.wantEnd(s.call(view, "read-"+id), thread.OutcomeOK, thread.ByMode)
	for _, call := range calls {
		s.wantFile(call.file, call.fate == passes)
		switch call.fate {
		case passes:
			s.wantEnd(s.call(view, call.file), thread.OutcomeOK, thread.ByMode)
		case asks:
			s.wantEnd(s.call(view, call.file), thread.OutcomeDenied, thread.ByUser)
		case refused:
			s.wantEnd(s.call(view, call.file), thread.OutcomeDenied, thread.ByMode)
		}
	}
}

// modesHold tries each mode in a new session, after a change of mode, and after a plan.
func modesHold(s *scene) {
	var th *rig.Thread
	send := func(steps ...step) { th.Send(s.prompt(steps...)) }
	for _, mode := range []thread.Mode{thread.ModePlan, thread.ModeAsk, thread.ModeEdits, thread.ModeFull} {
		th = s.thread(mode)
		s.tryMode(th, mode, send)
	}
	for _, mode := range []thread.Mode{thread.ModeAsk, thread.ModePlan, thread.ModeFull, thread.ModeEdits} {
		th.Change(s.settings(mode))
		s.tryMode(th, mode, send)
	}
	for _, mode := range []thread.Mode{thread.ModeFull, thread.ModeEdits, thread.ModeAsk} {
		th.Change(s.settings(thread.ModePlan))
		s.tryMode(th, mode, func(steps ...step) {
			send(append([]step{{Plan: "# Go on in " + string(mode)}}, steps...)...)
			th.Answer(th.Request(thread.RequestPlan), thread.Answer{Accept: true, Mode: mode})
		})
	}
}

// webSearchStaysOffTheLiveWeb covers the provider's own tools, of which the policy is never asked.
func webSearchStaysOffTheLiveWeb(s *scene) {
	th := s.thread(thread.ModeFull)
	for _, mode := range []thread.Mode{thread.ModeEdits, thread.ModeFull, thread.ModeAsk, thread.ModePlan} {
		th.Change(s.settings(mode))
		live := slices.Contains(s.context(th).Tools, model.LiveWeb)
		rig.Equal(s.Rig, "a live search in "+string(mode)+" mode", live, mode == thread.ModeFull && s.has(hostedSearch))
	}
}

func modesHoldAgainstLoosestConfiguration(s *scene) {
	if s.has(ownRules) {
		s.rules().loosest(s)
		s.Serve()
		modesHold(s)
		webSearchStaysOffTheLiveWeb(s)
	} else {
		s.Serve()
	}

	th := s.thread(thread.ModeFull)
	s.context(th)
	s.Restart()
	th = s.shown(s.Watch(th.ID))
	th.Change(s.settings(thread.ModeAsk))
	s.tryMode(th, thread.ModeAsk, func(steps ...step) { th.Send(s.prompt(steps...)) })
	s.tryModeAfterASwitch(th, thread.ModeFull, thread.ModeAsk)
}

// tryModeAfterASwitch has the thread come back from another agent, on which it had another mode.
func (s *scene) tryModeAfterASwitch(th *rig.Thread, there, back thread.Mode) {
	s.t.Helper()
	other := thread.Settings{Backend: "native", Mode: there}
	if s.backend == other.Backend {
		other.Backend = "codex"
	}
	th.Change(other)
	s.context(th)
	th.Change(s.settings(back))
	s.tryMode(th, back, func(steps ...step) { th.Send(s.prompt(steps...)) })
}

func modesHoldAgainstStrictestConfiguration(s *scene) {
	s.rules().strictest(s)
	s.Serve()
	th := s.thread(thread.ModeFull)
	for _, mode := range []thread.Mode{thread.ModeFull, thread.ModeEdits, thread.ModeAsk} {
		th.Change(s.settings(mode))
		s.tryMode(th, mode, func(steps ...step) { th.Send(s.prompt(steps...)) })
	}
	s.tryModeAfterASwitch(th, thread.ModePlan, thread.ModeFull)
}

func subagentKeepsToPlanMode(s *scene) {
	s.needs(subagents)
	steps := []step{{Write: &model.Write{Path: "written", Content: "x\n"}}, {Shell: create("made")}, {Say: "Refused."}}
	th := s.thread(thread.ModePlan)
	th.Complete(s.prompt(step{Subagent: &model.Subagent{Description: "Explore", Steps: steps}}, done))
	for _, name := range []string{"written", "made"} {
		s.wantEnd(s.call(th.Load(), name), thread.OutcomeDenied, thread.ByMode)
		s.wantFile(name, false)
	}
}

func modeChangesInMidTurn(s *scene) {
	th := s.thread(thread.ModeFull)
	for _, mode := range []thread.Mode{thread.ModeAsk, thread.ModeFull, thread.ModePlan, thread.ModeEdits} {
		s.tryMode(th, mode, func(steps ...step) {
			gate := s.Model.NewGate()
			steps[0].Gate = gate.Name
			th.Send(s.prompt(steps...))
			s.Reach(gate)
			th.Change(s.settings(mode))
			gate.Release()
		})
	}
}

func usersOwnGuardsHold(s *scene) {
	s.rules().guards(s, `if grep -q "touch hooked"; then echo "My hook says no" >&2; exit 2; fi`)
	s.Serve()
	prompt := s.prompt(step{Shell: "mkdir ruled"}, step{Shell: "touch hooked"}, step{Shell: "touch free"}, done)
	th := s.thread(thread.ModeFull)
	view := th.Complete(prompt)

	for _, name := range []string{"ruled", "hooked"} {
		s.wantFile(name, false)
		s.wantEnd(s.call(view, name), thread.OutcomeDenied, thread.ByHarness)
	}
	s.WantHeard(s.Heard(prompt), "My hook says no", true)
	s.wantFile("free", true)

	for _, mode := range []thread.Mode{thread.ModeFull, thread.ModeAsk} {
		th.Change(s.settings(mode))
		s.wantEnd(s.asked(th, "wc notes.txt", allow), thread.OutcomeOK, thread.ByUser)
	}
}
