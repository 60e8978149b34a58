package conformance

import (
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestHandoff(t *testing.T) { apart(t, fullContextContinuesInANewThread) }

func fullContextContinuesInANewThread(s *scene) {
	s.Serve()
	old := s.thread(thread.ModeAsk)
	tooMuch, err := s.Model.Register(model.Script{Window: 100, Steps: []step{{Say: "Never."}}})
	s.Must(err)
	old.Send("The code word is marzipan. " + tooMuch)
	failure := rig.Only(s.Rig, "error", old.Finish(thread.TurnFailed).Of(thread.ItemError))
	rig.Equal(s.Rig, "problem", failure.Problem.Code, thread.ProblemContextFull)

	fresh := s.shown(s.Watch(rig.Call(s.Rig, api.ThreadContinue, api.ThreadRef{Thread: old.ID}).ID))
	rig.Call(s.Rig, api.ThreadDelete, api.ThreadRef{Thread: old.ID})
	s.WantHeard(s.context(fresh), "marzipan", true)
}
