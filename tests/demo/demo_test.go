package main

import (
	"slices"
	"strings"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

func TestStory(t *testing.T) {
	r := rig.Start(t)
	dir, err := setUp(r.Stage, 0)
	r.Must(err)
	wantAnswer := func(view rig.View, start string) {
		t.Helper()
		replies := view.Texts(thread.ItemAssistant)
		if last := replies[len(replies)-1]; !strings.HasPrefix(last, start) || !strings.Contains(last, "scripted") {
			t.Fatalf("want a scripted answer that starts %q\n%s", start, view)
		}
	}
	var th *rig.Thread
	answer := func(accepts ...bool) {
		t.Helper()
		for _, accept := range accepts {
			th.Answer(th.Request(thread.RequestApproval), thread.Answer{Accept: accept})
		}
	}
	for _, backend := range []string{"claude", "codex"} {
		th = r.NewThread(r.AddProject(dir), thread.Settings{Backend: backend, Mode: thread.ModePlan})
		th.Send("Find a bug")
		th.Answer(th.Request(thread.RequestPlan), thread.Answer{Accept: true})
		answer(true, false)
		th.Until("the turn's end", func(v rig.View) bool { return !v.Busy() })
		wantAnswer(th.View, "I left")

		th.Send("Go on after all")
		answer(true, true, true)
		view := th.Finish(thread.TurnCompleted)
		wantAnswer(view, "## Fixed")
		if list := view.State.Checklist; len(list) == 0 || slices.ContainsFunc(list[len(list)-4:], func(step thread.ChecklistStep) bool { return step.Status != thread.StepDone }) {
			t.Errorf("got the checklist %v, want it done", list)
		}
		wantAnswer(th.Complete("What changed?"), "The diff above")
	}
	wantAnswer(th.Complete("Anything else?"), "Both bugs")
}
