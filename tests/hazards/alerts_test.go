package hazards

import (
	"crypto/rand"
	"net/http"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func (s *scene) openApp() *client.Client {
	s.t.Helper()
	tab := s.Dial()
	_, err := client.Call(s.Context(), tab, api.AppSubscribe, api.None{})
	s.Must(err)
	return tab
}

// alerts returns the text of each alert that a tab has got since the last call. A new title marks the present in its stream.
func (s *scene) alerts(tab *client.Client, th *rig.Thread) (bodies []string) {
	s.t.Helper()
	title := rand.Text()
	s.rename(th, title)
	for {
		change := await(s, "the new title", tab.Pushes()).App
		if change.Thread != nil && change.Thread.Title == title {
			return bodies
		} else if change.Alert != nil {
			rig.Equal(s.Rig, "the alert's thread", change.Alert.Thread, th.ID)
			bodies = append(bodies, change.Alert.Body)
		}
	}
}

func TestAlertFiresOnceInOneTab(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		elsewhere, tab := s.openApp(), s.openApp()
		_, err := client.Call(s.Context(), tab, api.AppFocus, api.None{})
		s.Must(err)
		th := s.thread(thread.ModeAsk)
		finished := []string{s.label + " has finished."}

		gate := s.stream(th, "Still busy ")
		th.Send(s.prompt(done))
		gate.Release()
		th.Finish(thread.TurnCompleted)
		rig.Equal(s.Rig, "after a turn and a queued one", s.alerts(tab, th), finished)

		th.Send(s.prompt(step{Shell: "touch made"}, done))
		request := th.Request(thread.RequestApproval)
		th.Load()
		rig.Equal(s.Rig, "at an approval", s.alerts(tab, th), []string{s.label + " needs your approval."})
		th.Answer(request, allow)
		th.Finish(thread.TurnCompleted)
		rig.Equal(s.Rig, "after the approval", s.alerts(tab, th), finished)

		th.Send(s.prompt(step{Fail: &model.Failure{Status: http.StatusBadRequest}}))
		th.Finish(thread.TurnFailed)
		rig.Equal(s.Rig, "after a failure", s.alerts(tab, th), []string{s.label + " has failed."})

		s.stream(th, "Busy again ")
		th.Stop()
		th.Finish(thread.TurnInterrupted)
		rig.Equal(s.Rig, "after Stop", s.alerts(tab, th), nil)

		for _, asking := range []struct {
			step step
			kind thread.RequestKind
			body string
		}{
			{step{Question: &model.Question{Text: "Which?", Options: []string{"This", "That"}}}, thread.RequestQuestion, " has a question."},
			{step{Plan: "# Plan"}, thread.RequestPlan, " has a plan for you."},
		} {
			th = s.Watch(th.ID)
			th.SendWith(api.SendParams{Text: s.prompt(asking.step, done), Settings: s.settings(thread.ModePlan)})
			th.Request(asking.kind)
			rig.Equal(s.Rig, "at a "+string(asking.kind), s.alerts(tab, th), []string{s.label + asking.body})
			th.Stop()
			th.Until("the turn to end", func(v rig.View) bool { return !v.Busy() })
		}
		rig.Equal(s.Rig, "in the other tab", s.alerts(elsewhere, th), nil)
	})
}

func TestAlertWaitsForASubagentInTheBackground(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		tab, th, gate := s.openApp(), s.thread(thread.ModeFull), s.Model.NewGate()
		subagent := &model.Subagent{Description: "Look around", Steps: []step{{Gate: gate.Name, Say: "Found it."}}}
		th.Complete(s.prompt(step{Subagent: subagent, Background: true}, done))
		rig.Equal(s.Rig, "while the subagent works", s.alerts(tab, th), nil)
		gate.Release()
		th.Until("all work to end", func(v rig.View) bool { return v.Thread.Tasks == 0 && !v.Busy() })
		rig.Equal(s.Rig, "after the subagent", s.alerts(tab, th), []string{s.label + " has finished."})
	})
}
