package native

import (
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/backends"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestTheRequestShownIsTheOneSent(t *testing.T) {
	onEach(t, append(slices.Clip(everyAPI), "local/"+model.NoTools), func(s *scene) {
		s.Serve()
		th := s.thread(thread.ModeAsk)
		s.play(th, step{Think: "Look <first> & é.", Say: "Reading.", Calls: []step{{Read: "notes.txt"}, {Read: "absent.txt"}}})
		th.Complete("/compact")
		compacted := rig.Call(s.Rig, api.ContextView, api.StepRef{Thread: th.ID})
		s.Want("the new context to show before its first step", !slices.Contains(compacted.Steps, compacted.At) && has(compacted, "summary"))
		th.Complete(s.prompt(step{Say: "Counted.", Usage: &model.Usage{Input: 1000, CacheRead: 3000, Output: 10}}))
		s.Restart()

		view, sent := rig.Call(s.Rig, api.ContextView, api.StepRef{Thread: th.ID}), s.Model.Requests("")
		if len(view.Steps) != 4 || len(sent) != 4 {
			s.t.Fatalf("%d steps and %d requests, want 4 of each", len(view.Steps), len(sent))
		}
		for i, at := range view.Steps {
			rig.Equal(s.Rig, "body", rig.Call(s.Rig, api.ContextRequest, api.StepRef{Thread: th.ID, Step: at}), sent[i].Body())
		}
		items := s.Watch(th.ID).Load()
		rig.Equal(s.Rig, "the first call's step", items.Of(thread.ItemTool)[0].Step, view.Steps[0])

		var sum int64
		for _, part := range view.Parts {
			sum += part.Tokens
		}
		rig.Equal(s.Rig, "tokens, their sum and cache hits", []int64{view.Tokens, sum, view.Usage.CacheRead}, []int64{4000, 4000, 3000})

		second := rig.Call(s.Rig, api.ContextView, api.StepRef{Thread: th.ID, Step: view.Steps[1]})
		for _, category := range []string{"system", "tools", "notes", "user", "replies", "calls", "results"} {
			s.Want("a part among the "+category, has(second, category))
		}
		result := slices.IndexFunc(second.Parts, func(part backends.ContextPart) bool { return part.Failed })
		s.wantIn("the failed result", rig.Call(s.Rig, api.ContextText, api.PartRef{Thread: th.ID, At: second.At, Index: result}), "absent.txt")
		_, err := rig.Try(s.Rig, api.ContextRequest, api.StepRef{Thread: th.ID, Step: view.Steps[0] + 1})
		s.Want("no request for what is not a step", thread.IsProblem(err, thread.ProblemNotFound))
	})
}

func has(view backends.ContextView, category string) bool {
	return slices.ContainsFunc(view.Parts, func(part backends.ContextPart) bool { return part.Category == category })
}

func TestAGuestCannotReadAContextOrContinueAThread(t *testing.T) {
	s := start(t, stage.OnMessages)
	caller := s.thread(thread.ModeFull).ID
	guest := s.DialFrom(caller)
	_, viewErr := client.Call(s.Context(), guest, api.ContextView, api.StepRef{Thread: caller})
	_, textErr := client.Call(s.Context(), guest, api.ContextText, api.PartRef{Thread: caller})
	_, requestErr := client.Call(s.Context(), guest, api.ContextRequest, api.StepRef{Thread: caller})
	_, continueErr := client.Call(s.Context(), guest, api.ThreadContinue, api.ThreadRef{Thread: caller})
	for _, err := range []error{viewErr, textErr, requestErr, continueErr} {
		s.Want("a refusal", thread.IsProblem(err, thread.ProblemForbidden))
	}
}

func TestAFullContextContinuesInANewThread(t *testing.T) {
	const window = 8000
	s := prepare(t, stage.OnMessages)
	s.Configure(rig.Config{Providers: s.Providers(window)})
	s.Serve()
	within := func(steps ...step) string { return s.script(model.Script{Window: window, Steps: steps}) }
	old := s.thread(thread.ModeEdits)
	old.Complete("The code word is marzipan. " + within(step{Read: "notes.txt"}, done))

	filler := strings.Repeat("filler ", 5000)
	failed := s.Run("run", "--thread", old.ID, "Start of it. "+filler+"\nBuried quince.\n"+filler+within(done))
	s.wantIn("the error", failed.Stderr, "`reins run --thread "+old.ID+" --fresh PROMPT`")

	prompt := within(use("recall", map[string]any{"thread": old.ID, "query": "buried"}), done)
	s.wantIn("the answer", s.Run("run", "--thread", old.ID, "--fresh", prompt).Stdout, "Done.")
	request := s.heard(prompt)
	s.wantHeard(request, "marzipan", true)
	s.wantHeard(request, "Start of it.", true)
	s.wantIn("what was recalled", request.Last(model.Result), "Buried quince.")

	fresh := rig.Call(s.Rig, api.ThreadsList, api.ListParams{Title: "A thread (continued)"}).Threads[0]
	rig.Equal(s.Rig, "settings", fresh.Settings, s.settings(thread.ModeEdits))
	first := s.Watch(fresh.ID).Load().Items[0]
	rig.Equal(s.Rig, "the thread that it is from", first.From, old.ID)
	s.wantHeard(request, strings.TrimSpace(first.Text), true)
}
