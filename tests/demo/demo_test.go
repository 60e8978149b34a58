package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

func TestOpensOnTheSampleProjectAsADemo(t *testing.T) {
	r := rig.New(t)
	dir, err := setUp(r.Stage, 0)
	r.Must(err)
	ctx, end := context.WithCancel(r.Context())
	printed, out := io.Pipe()
	ended, binary := make(chan error, 1), r.Command().Path
	go func() {
		ended <- show(ctx, out, binary, dir, r.Env)
		_ = out.Close()
	}()
	defer func() {
		end()
		r.Must(<-ended)
	}()

	address, err := bufio.NewReader(printed).ReadString('\n')
	r.Must(err)
	r.Address.URL, r.Address.Token, _ = strings.Cut(strings.TrimSpace(address), "/#token=")
	c := r.Dial()
	_, err = client.Call(ctx, c, api.AppSubscribe, api.None{})
	r.Must(err)
	for frame := range c.Pushes() {
		if snapshot := frame.App.Snapshot; snapshot != nil && !snapshot.Demo {
			t.Error("the app is not labelled as a demo")
		}
		if text, _ := json.Marshal(frame.App); strings.Contains(string(text), dir) {
			return
		}
	}
	t.Error("the sample project was never added")
}

func TestStory(t *testing.T) {
	// The project has two bugs, and a thread fixes one.
	for _, backends := range [][]string{{"claude", "codex"}, {"native", "native"}} {
		t.Run(backends[0], func(t *testing.T) { playStory(t, backends) })
	}
}

func playStory(t *testing.T, backends []string) {
	t.Parallel()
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
	for _, backend := range backends {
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
