package native

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestCompactionKeepsWhatMattersVerbatim(t *testing.T) {
	onEach(t, everyAPI, func(s *scene) {
		s.WriteFiles(s.Project, files{"AGENTS.md": "Indent with three spaces.", "Makefile": "", "check.sh": "echo FAIL: want 41, got 42; exit 1"})
		s.Serve()
		th := s.thread(thread.ModePlan)
		th.Send("Never touch ```the vendor``` folder. " + s.prompt(
			step{Question: &model.Question{Text: "Which store?", Options: []string{"SQLite", "Files"}}},
			step{Plan: "# Plan\n1. Mend the count"},
			step{Think: "Worth a note.", Checklist: []model.Todo{{Text: "Count again", Status: "active"}}},
			use("scratchpad", map[string]any{"text": "The bug is off by one."}),
			step{Shell: "echo chatter-$((6*7))"},
			step{Shell: "cat no-such-file"},
			step{Shell: "sh check.sh # go test"},
			step{Edit: &model.Edit{Path: "notes.txt", Old: "two", New: "deux"}}, done))
		th.Answer(th.Request(thread.RequestQuestion), thread.Answer{Accept: true, Answers: [][]string{{"Paper, please"}}})
		th.Answer(th.Request(thread.RequestPlan), thread.Answer{Accept: true, Mode: thread.ModeFull})
		th.Finish(thread.TurnCompleted)

		for round := range 2 {
			th.Complete("/compact mind the tests")
			if round == 0 {
				s.Restart()
				th = s.Watch(th.ID)
			}
			request := s.play(th)
			for _, kept := range []string{
				"Never touch ```the vendor``` folder.", "Paper, please", "# Plan\n1. Mend the count", "[active] Count again", "The bug is off by one.",
				"no-such-file: No such file", "FAIL: want 41, got 42", "-two\n+deux", "Indent with three spaces.", model.Summary,
			} {
				rig.Equal(s.Rig, "times that the model hears "+kept, strings.Count(strings.Join(request.Texts(model.User), "\n"), kept), 1)
			}
			s.wantHeard(request, "chatter-42", false)
		}
		s.Want("the user's hint in a request for a summary", slices.ContainsFunc(s.Model.Requests(""), func(r model.Request) bool {
			return r.Purpose == model.ForSummary && r.Has("mind the tests")
		}))
	})
}

// The settings promise a window of 200,000 tokens, and the model has far fewer.
func TestOverflowRecovers(t *testing.T) {
	onEach(t, everyAPI, func(s *scene) {
		s.Serve()
		th := s.thread(thread.ModeFull)
		s.play(th, step{Shell: "seq 100000 104000"}, step{Shell: "seq 200000 204000"}, step{Shell: "seq 300000 304000"})
		prompt := s.script(model.Script{Window: 12_000, Steps: []step{done}})
		view := th.Complete("Now the last thing. " + prompt)

		requests := s.Model.Requests(prompt)
		s.Want("an overflow, then an answer", len(requests) == 2 && requests[0].Declined != "" && requests[1].Declined == "")
		rig.Equal(s.Rig, "the end of the new context", requests[1].Last(model.User), "Now the last thing. "+prompt)
		s.wantIn("the summary", rig.Only(s.Rig, "compaction", view.Of(thread.ItemCompaction)).Text, model.Summary)
		rig.Equal(s.Rig, "errors", len(view.Of(thread.ItemError)), 0)
	})
}

func TestMessageTooLargeForTheModelDoesNotSpoilTheThread(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeAsk)
	th.Complete("The code word is marzipan.")
	window := model.Script{Window: 20_000, Steps: []step{done}}
	th.Send(strings.Repeat("A very long log line.\n", 10_000) + s.script(window))
	rig.Equal(s.Rig, "problem", rig.Only(s.Rig, "error", th.Finish(thread.TurnFailed).Of(thread.ItemError)).Problem.Code, thread.ProblemContextFull)

	prompt := s.script(window)
	th.Complete(prompt)
	s.wantHeard(s.heard(prompt), "marzipan", true)
}

func TestFailedCompactionLeavesTheContextWhole(t *testing.T) {
	s := start(t, stage.OnResponses)
	th := s.thread(thread.ModeAsk)
	th.Complete(s.script(model.Script{Steps: []step{{Say: "A long story."}}, Compaction: &step{Fail: &model.Failure{Status: http.StatusBadRequest}}}))
	th.Send("/compact")
	rig.Equal(s.Rig, "compactions", len(th.Finish(thread.TurnFailed).Of(thread.ItemCompaction)), 0)
	request := s.play(th)
	s.wantHeard(request, "A long story.", true)
	s.wantHeard(request, "<compaction>", false)
}

func TestReasonForADenialOutlivesLaterErrors(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Shell: "rm notes.txt"}, step{Read: "a"}, step{Read: "b"}, step{Read: "c"}, done))
	th.Answer(th.Request(thread.RequestApproval), thread.Answer{Reason: "Never delete my notes"})
	th.Finish(thread.TurnCompleted)
	th.Complete("/compact")
	s.wantHeard(s.play(th), "rm notes.txt: Never delete my notes", true)
}

func TestManyLargeResultsOfOneStepReachASmallModel(t *testing.T) {
	s := prepare(t, stage.OnChat)
	s.Configure(rig.Config{Providers: s.Providers(32_000)})
	s.Serve()
	var reads []step
	for name := range strings.SplitSeq("abcdefgh", "") {
		s.WriteFiles(s.Project, files{name: strings.Repeat("A line of the file "+name+".\n", 900)})
		reads = append(reads, step{Read: name})
	}
	th := s.thread(thread.ModeAsk)
	rig.Equal(s.Rig, "results", len(s.play(th, step{Calls: reads}).Texts(model.Result)), 8)
	rig.Equal(s.Rig, "compactions", len(th.View.Of(thread.ItemCompaction)), 0)
}
