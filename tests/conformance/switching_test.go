package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

// relay is the way that a thread goes before it returns to the first.
var relay = []struct{ backend, label string }{{"claude", "Claude Code"}, {"codex", "Codex"}, {"native", "Built-in"}, {"opencode", "OpenCode"}}

// alone sets a scene on a stage of its own, for a thread that starts with that agent.
func alone(t *testing.T, backend string) *scene {
	t.Parallel()
	s := &scene{Rig: rig.New(t), harness: harness{backend: backend}, t: t}
	s.dir = s.newFolder()
	return s
}

func on(backend string) thread.Settings {
	return thread.Settings{Backend: backend, Mode: thread.ModeFull}
}

// with completes a turn of that agent and returns the first request that it made.
func (s *scene) with(th *rig.Thread, backend, text string, steps ...step) model.Request {
	s.t.Helper()
	marker, err := s.Model.Register(model.Script{Window: 150_000, Steps: steps})
	s.Must(err)
	th.SendWith(api.SendParams{Text: text + " " + marker, Settings: new(on(backend))})
	th.Finish(thread.TurnCompleted)
	return s.Model.Requests(marker)[0]
}

// lastHandoff returns the newest marker, whole.
func (s *scene) lastHandoff(th *rig.Thread) thread.Item {
	s.t.Helper()
	markers := th.View.Of(thread.ItemHandoff)
	if len(markers) == 0 {
		s.t.Fatal("the thread has no marker of a handoff")
	}
	return rig.Call(s.Rig, api.ThreadItem, api.ItemRef{Thread: th.ID, Seq: markers[len(markers)-1].Seq})
}

func (s *scene) serveRelay() {
	s.Must(s.Install("opencode"))
	s.Configure(rig.Config{StartSeconds: 180}) // On a busy machine OpenCode outlasts the default.
	s.Serve()
}

// runRelay has each agent say and run something, and returns the first request and the handoffs that followed it.
func (s *scene) runRelay(th *rig.Thread, more ...step) (first model.Request, handoffs []string) {
	var last model.Request
	for i, leg := range append(slices.Clone(relay), relay[0]) {
		run := step{Shell: fmt.Sprintf("echo output-$((%d + 100))", i)}
		request := s.with(th, leg.backend, fmt.Sprint("Request ", i), slices.Concat(more, []step{run, {Say: fmt.Sprint("Answer ", i)}})...)
		if first.Session == "" {
			first = request
			continue
		}
		marker := s.lastHandoff(th)
		rig.Equal(s.Rig, "the marker", *marker.Handoff, thread.Handoff{From: relay[i-1].backend, To: leg.backend})
		s.WantHeard(request, marker.Text, true)
		for j, other := range relay[:i] {
			if other != leg {
				s.WantHeard(request, fmt.Sprintf(`"from":"user","text":"Request %d`, j), true)
				s.WantHeard(request, fmt.Sprintf(`"by":%q,"text":"Answer %d"`, other.label, j), true)
				s.WantHeard(request, fmt.Sprintf(`"by":%q,"command":"echo output-$((%d + 100))"`, other.label, j), true)
				s.WantHeard(request, fmt.Sprint("output-", j+100), true)
			}
		}
		last, handoffs = request, append(handoffs, marker.Text)
	}
	rig.Equal(s.Rig, "the session on return", last.Session, first.Session)
	s.Want("its own answer in its own session", slices.Contains(last.Texts(model.Assistant), "Answer 0"))
	for _, known := range []string{"Request 0", "Answer 0", "output-100", fmt.Sprint("Request ", len(relay))} {
		s.Want("no "+known+" in the handoff on return", !strings.Contains(handoffs[len(handoffs)-1], known))
	}
	return first, handoffs
}

func TestThreadGoesThroughEveryAgentAndBack(t *testing.T) {
	s := alone(t, "claude")
	s.serveRelay()
	th := s.thread(thread.ModeFull)
	first, _ := s.runRelay(th)

	th.Change(on("codex"))
	th.Change(on("claude"))
	markers := len(th.View.Of(thread.ItemHandoff))
	rig.Equal(s.Rig, "the session after picking and picking back", s.with(th, "claude", "Again", done).Session, first.Session)
	rig.Equal(s.Rig, "markers", len(th.View.Of(thread.ItemHandoff)), markers)

	s.Restart()
	th = s.shown(s.Watch(th.ID))
	back := s.with(th, "codex", "After a restart", done)
	s.Want("Codex's own answer in its own session", slices.Contains(back.Texts(model.Assistant), "Answer 1"))
	s.WantHeard(back, "Answer 2", true)

	th.Complete("/clear")
	for _, backend := range []string{"native", "claude"} {
		s.WantHeard(s.with(th, backend, "Afresh", done), "Request", false)
	}
}

func TestThreadFarTooLongToFitGoesThroughEveryAgent(t *testing.T) {
	s := alone(t, "native")
	s.serveRelay()
	th := s.thread(thread.ModeFull)
	filler := strings.Repeat("Much was said about little. ", 1500)
	for i := range 40 {
		th.Complete(fmt.Sprintf("Task %d. %s", i, s.prompt(step{Say: fmt.Sprintf("Finding %d. %s", i, filler), Chunk: len(filler)})))
	}
	at := slices.IndexFunc(th.View.Items, func(item thread.Item) bool { return strings.HasPrefix(item.Text, "Finding 7.") })
	rig.Call(s.Rig, api.ItemPin, api.PinParams{Thread: th.ID, Seq: th.View.Items[at].Seq, Pinned: true})

	first, handoffs := s.runRelay(th, step{Shell: "seq 100000 104000"})
	s.WantHeard(first, "Finding 39.", true)
	s.WantHeard(first, "Finding 8.", false)
	handoffs = append(handoffs, strings.Join(first.Texts(model.User), ""))
	for _, text := range handoffs {
		s.Want("the pinned reply in every handoff", strings.Contains(text, "Finding 7."))
		s.Want("the first task for every agent that is new", strings.Contains(text, "Task 0.") == strings.Contains(text, "taking over"))
	}
}

func TestHandoffIsEditedAndLaterItemsFollowIt(t *testing.T) {
	s := alone(t, "native")
	s.Serve()
	th := s.thread(thread.ModeFull)
	s.with(th, "native", "The word is quince.", step{Say: "Noted quince."})
	next := api.HandoffParams{Thread: th.ID, Settings: on("claude")}
	preview := rig.Call(s.Rig, api.HandoffGet, next)
	s.Want("a preview of the thread", preview.Goes && strings.Contains(preview.Text, "Noted quince."))
	edit := api.HandoffEditParams{Thread: th.ID, Backend: "claude", Text: "Only marzipan matters.", Covers: preview.Covers}
	rig.Call(s.Rig, api.HandoffEdit, edit)
	rig.Call(s.Rig, api.HandoffReset, next)
	rig.Equal(s.Rig, "the preview after a reset", rig.Call(s.Rig, api.HandoffGet, next), preview)
	rig.Call(s.Rig, api.HandoffEdit, edit)

	s.Restart()
	th = s.shown(s.Watch(th.ID))
	s.with(th, "native", "One more thing.", step{Say: "Nougat too."})
	preview = rig.Call(s.Rig, api.HandoffGet, next)

	// Neither a command of ours nor one that the harness answers by itself may use the handoff up.
	th.SendWith(api.SendParams{Text: "/compact", Settings: &next.Settings})
	th.Finish(thread.TurnFailed)
	th.Complete("/context")
	request := s.with(th, "claude", "Go on.", done)
	marker := rig.Only(s.Rig, "marker", th.View.Of(thread.ItemHandoff))
	s.Want("a marker that says edited", marker.Handoff.Edited)
	s.WantHeard(request, s.lastHandoff(th).Text, true)
	s.Want("the later turn in the preview", strings.HasPrefix(preview.Text, edit.Text) && strings.Contains(preview.Text, "Nougat too."))
	s.WantHeard(request, edit.Text, true)
	s.WantHeard(request, "Nougat too.", true)
	s.WantHeard(request, "quince", false)
}

func TestSwitchWaitsForTheTurnAndForBackgroundTasks(t *testing.T) {
	s := alone(t, "native")
	s.Serve()
	th, job := s.startBackgroundJob()
	_, err := rig.Try(s.Rig, api.ThreadSend, api.SendParams{Thread: th.ID, Text: "Take over.", Settings: new(on("codex"))})
	s.Want("a refusal that names the tasks", thread.IsProblem(err, thread.ProblemConflict) && strings.Contains(err.Error(), "background tasks"))
	rig.Call(s.Rig, api.TaskStop, api.TaskRef{Thread: th.ID, Task: th.View.State.Tasks[0].ID})
	job.waitForEnd()
	th.Until("the task's end", noTasks)

	gate := s.Model.NewGate()
	th.Send(s.prompt(step{Say: "Half " + gate.Here() + "and half."}))
	s.Reach(gate)
	steered := s.prompt(step{Shell: create("asked")}, done)
	th.SendWith(api.SendParams{Text: steered, Steer: true, Settings: &thread.Settings{Backend: "codex", Mode: thread.ModeAsk}})
	th.Change(on("claude"))
	gate.Release()
	th.Answer(th.Request(thread.RequestApproval), deny)
	rig.Equal(s.Rig, "the agent of the queued message", th.FinishTurn(3, thread.TurnCompleted).LastTurn().Settings.Backend, "codex")
	s.WantHeard(s.Heard(steered), "Half and half.", true)
}

func TestRunSwitchesAgentsAndKeepsEachOnesModel(t *testing.T) {
	s := alone(t, "native")
	s.model = "local/scripted"
	s.Serve()
	th := s.thread(thread.ModeAsk)
	th.Complete("The word is quince. " + s.prompt(done))
	there, back := s.prompt(step{Say: "Marzipan."}), s.prompt(done)
	s.WantIn("stderr", s.Run("run", "--thread", th.ID, "--backend", "codex", there).Stderr, "Handed off from native to codex.")
	s.WantHeard(s.Heard(there), "quince", true)
	s.Run("run", "--thread", th.ID, "--backend", "native", back)
	rig.Equal(s.Rig, "the model on return", s.Heard(back).Model, "scripted")
	s.WantHeard(s.Heard(back), "Marzipan.", true)
}
