package native

import (
	"testing"

	"reins/app/api"
	"reins/app/waterfall"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestTheWaterfallHasEveryWaitAndLeavesOutJobs(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModePlan)
	th.Send(s.prompt(
		step{Question: &model.Question{Text: "Which store?", Options: []string{"SQLite", "Files"}}},
		step{Plan: "Serve it"},
		step{Shell: "touch log; tail -f log", Background: true}, done))
	th.Answer(th.Request(thread.RequestQuestion), thread.Answer{Accept: true, Answers: [][]string{{"Files"}}})
	th.Answer(th.Request(thread.RequestPlan), thread.Answer{Accept: true})
	th.Answer(th.Request(thread.RequestApproval), thread.Answer{Accept: true})
	th.Finish(thread.TurnCompleted)

	for _, item := range th.Load().Items {
		if item.Call != nil || item.Kind == thread.ItemQuestion || item.Kind == thread.ItemPlan {
			wait := rig.Only(s.Rig, "wait", item.Timing.Waits)
			s.Want("a wait that began and ended", item.At <= wait.RaisedAt && wait.RaisedAt <= wait.ClosedAt)
		}
	}
	var asked []thread.RequestKind
	var calls []waterfall.Span
	for _, span := range rig.Call(s.Rig, api.TurnWaterfall, api.TurnRef{Thread: th.Ref.Thread, Turn: 1}).Spans {
		switch span.Kind {
		case waterfall.SpanUser:
			asked = append(asked, span.Request)
		case waterfall.SpanTool:
			calls = append(calls, span)
		}
	}
	rig.Equal(s.Rig, "waits", asked, []thread.RequestKind{thread.RequestQuestion, thread.RequestPlan, thread.RequestApproval})
	s.Want("the job in the background", rig.Only(s.Rig, "call", calls).BackgroundAt != 0)
}
