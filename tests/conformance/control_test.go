package conformance

import (
	"slices"
	"testing"

	"reins/app/api"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestControl(t *testing.T) {
	together(t, stopKeepsPartialText, stopEndsTheCommand, steerJoinsTheTurn, steerReachesAStreamingTurn,
		queueKeepsItsOrder, modelAndEffortChange)
}

func stopKeepsPartialText(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Say: "Half a " + s.Model.NewGate().Here() + "sentence."}))
	th.Until("the first words", rig.Said("Half a "))
	th.Stop()
	th.Finish(thread.TurnInterrupted)
	view := th.Load()
	reply := rig.Only(s.Rig, "reply", view.Of(thread.ItemAssistant))
	s.Want("the partial text, closed", reply.Text == "Half a " && !reply.Streaming)
	rig.Equal(s.Rig, "errors", len(view.Of(thread.ItemError)), 0)
	th.Complete(s.prompt(done))
}

func stopEndsTheCommand(s *scene) {
	th, job := s.thread(thread.ModeFull), s.newJob()
	th.Send(s.prompt(step{Shell: jobCommand}, step{Shell: "touch after"}, done))
	job.waitForStart()
	th.Stop()
	view := th.Finish(thread.TurnInterrupted)
	job.waitForEnd()
	rig.Equal(s.Rig, "outcome", s.call(view, jobCommand).Outcome, thread.OutcomeInterrupted)
	rig.Equal(s.Rig, "tasks", th.Complete(s.prompt(done)).State.Tasks, nil)
	s.wantFile("after", false)
}

func steerJoinsTheTurn(s *scene) {
	th, job := s.thread(thread.ModeFull), s.newJob()
	prompt, steer := s.prompt(step{Shell: jobCommand}, step{Say: "Straight on."}), s.prompt(step{Say: "Turned left."})
	th.Send(prompt)
	job.waitForStart()
	th.SendWith(api.SendParams{Text: steer, Steer: true})
	th.Until("the steering message", func(v rig.View) bool { return len(v.Of(thread.ItemUser)) == 2 })
	job.finish()
	view := th.Finish(thread.TurnCompleted)

	rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), []string{prompt, steer})
	s.Want("the reply to the steering message", rig.Said("Turned left.")(view))
	rig.Equal(s.Rig, "turns", len(view.Turns), 1)
	rig.Equal(s.Rig, "requests for the steering message", len(s.Model.Requests(steer)), 1)
}

func steerReachesAStreamingTurn(s *scene) {
	gate := s.Model.NewGate()
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Say: "Half a " + gate.Here() + "sentence."}))
	th.Until("the first words", rig.Said("Half a "))
	steer := s.prompt(step{Say: "Turned left."})
	th.SendWith(api.SendParams{Text: steer, Steer: true})
	th.Until("the steering message", func(v rig.View) bool { return len(v.Of(thread.ItemUser)) == 2 })
	gate.Release()
	view := th.Until("the reply to the steering message", func(v rig.View) bool { return rig.Said("Turned left.")(v) && !v.Busy() })

	s.WantIn("the first reply", view.Texts(thread.ItemAssistant)[0], "Half a ")
	rig.Equal(s.Rig, "status", view.LastTurn().Status, thread.TurnCompleted)
	rig.Equal(s.Rig, "requests for the steering message", len(s.Model.Requests(steer)), 1)
}

func queueKeepsItsOrder(s *scene) {
	gate := s.Model.NewGate()
	th := s.thread(thread.ModeAsk)
	first, edited, last := s.prompt(step{Gate: gate.Name, Say: "One."}), s.prompt(step{Say: "Two."}), s.prompt(step{Say: "Three."})
	th.Send(first)
	s.Reach(gate)
	draft, removed := th.Send("A first draft"), th.Send("A second thought")
	th.Send(last)
	th.Until("the queue", func(v rig.View) bool { return len(v.State.Queue) == 3 })
	rig.Call(s.Rig, api.QueueEdit, api.QueueEditParams{Thread: th.ID, Message: draft, Text: edited})
	rig.Call(s.Rig, api.QueueRemove, api.MessageRef{Thread: th.ID, Message: removed})
	gate.Release()
	view := th.Finish(thread.TurnCompleted)

	rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), []string{first, edited, last})
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"One.", "Two.", "Three."})
	rig.Equal(s.Rig, "turns", len(view.Turns), 3)
	s.WantHeard(s.Heard(last), "A first draft", false)
	s.WantHeard(s.Heard(last), "A second thought", false)
}

func modelAndEffortChange(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Complete("The code word is marzipan.")
	before := s.context(th)

	models := s.Agent(s.backend).Info.Models
	s.Want("the other model on offer", slices.ContainsFunc(models, func(m backends.Model) bool {
		return m.ID == s.otherModel && slices.Contains(m.Efforts, "high")
	}))
	settings := thread.Settings{Backend: s.backend, Model: s.otherModel, Effort: "high", Mode: thread.ModeAsk}
	th.Change(settings)
	after := s.context(th)
	choice := func(request model.Request) []string { return []string{request.Model, request.Effort} }
	rig.Equal(s.Rig, "model and effort", choice(after), []string{s.otherModelSent, "high"})
	rig.Equal(s.Rig, "the turn's settings", th.View.LastTurn().Settings, settings)
	s.WantHeard(after, "marzipan", true)

	th.Change(s.settings(thread.ModeAsk))
	after = s.context(th)
	rig.Equal(s.Rig, "model and effort, changed back", choice(after), choice(before))
	s.WantHeard(after, "marzipan", true)
}
