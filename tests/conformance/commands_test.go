package conformance

import (
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestCommands(t *testing.T) {
	together(t, compactSummarizes, compactionComesByItself, clearForgets, reviewAsksForAReview, usersCommandReachesAgent)
}

func compactSummarizes(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Complete(s.prompt(step{Say: "A long story."}))
	th.Complete(s.prompt(step{Say: "And its end."}))
	view := th.Complete("/compact")
	compaction := rig.Only(s.Rig, "compaction", view.Of(thread.ItemCompaction))
	rig.Equal(s.Rig, "whether the summary shows", strings.Contains(compaction.Text, model.Summary), s.has(summaryText))
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"A long story.", "And its end."})

	request := s.context(th)
	s.WantHeard(request, model.Summary, true)
	s.WantHeard(request, "A long story.", false)
}

func compactionComesByItself(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Complete(s.prompt(step{Say: "A long story."}))
	th.Complete(s.prompt(step{Say: "And its end.", Usage: &model.Usage{Input: 990_000, Output: 10}}))
	view := th.Complete(s.prompt(done))
	s.Want("a closed compaction", !rig.Only(s.Rig, "compaction", view.Of(thread.ItemCompaction)).Streaming)
	s.Want("the context to shrink", th.Load().State.Context.Used < 100_000)
	s.WantHeard(s.context(th), model.Summary, true)
}

func clearForgets(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Complete("The code word is marzipan.")
	th.Send("/clear")
	th.Until("the mark", func(v rig.View) bool { return len(v.Of(thread.ItemCleared)) == 1 })
	s.WantHeard(s.context(th), "marzipan", false)
	s.Want("the thread to keep its history", slices.Contains(th.Load().Texts(thread.ItemUser), "The code word is marzipan."))
}

func reviewAsksForAReview(s *scene) {
	s.WriteFiles(s.dir, files{"notes.txt": "one\n2\nthree\n"})
	focus := s.prompt(step{Say: "Looks right."})
	view := s.thread(thread.ModeAsk).Complete("/review " + focus)
	rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), []string{"/review " + focus})
	s.Want("the review", rig.Said("Looks right.")(view))
	s.Want("instructions for a review in place of the bare command", slices.ContainsFunc(s.Heard(focus).Texts(model.User), func(text string) bool {
		return strings.Contains(text, focus) && strings.Contains(strings.ToLower(text), "review") && !strings.Contains(text, "/review "+focus)
	}))
}

func usersCommandReachesAgent(s *scene) {
	const command = "tr a-z A-Z < notes.txt; exit 4"
	th := s.thread(thread.ModePlan)
	rig.Call(s.Rig, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: command})
	call := rig.Only(s.Rig, "call", th.Until("the command's end", func(v rig.View) bool { return len(v.Calls()) > 0 && noTasks(v) }).Calls())
	s.wantEnd(call, thread.OutcomeFailed, thread.ByUser)
	rig.Equal(s.Rig, "exit code", call.ExitCode, new(4))
	s.WantIn("the output", call.Output, "THREE")

	s.WantHeard(s.context(th), "THREE", true)
	rig.Equal(s.Rig, "times that the agent was told", strings.Count(strings.Join(s.context(th).Texts(model.User), ""), "THREE"), 1)
}
