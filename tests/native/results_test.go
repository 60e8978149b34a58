package native

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestMistakesReturnToTheModel(t *testing.T) {
	onEach(t, everyAPI, func(s *scene) {
		s.Serve()
		th := s.thread(thread.ModeFull)
		for want, mistake := range map[string]step{
			`there is no tool "paint"`: use("paint", nil),
			"not a JSON object":        {Tool: &model.Tool{Name: "bash", Raw: `{"command": "touch made`}},
			`missing properties`:       use("bash", map[string]any{"description": "touch made"}),
			`"cmd"`:                    use("bash", map[string]any{"command": "touch made", "cmd": "ls"}),
			`want "string"`:            use("bash", map[string]any{"command": 7}),
			"cut off":                  {Shell: "touch made # and a long way further", Truncated: true},
		} {
			s.wantIn("the result", s.play(th, mistake).Last(model.Result), want)
		}
		for _, call := range th.View.Calls() {
			rig.Equal(s.Rig, "the outcome of "+call.Input, call.Outcome, thread.OutcomeFailed)
		}
		_, err := os.Stat(filepath.Join(s.Project, "made"))
		s.Want("no command to have run", os.IsNotExist(err))
		s.wantIn("the result", s.play(th, use("bash", map[string]any{"command": "echo fine", "timeout": nil})).Last(model.Result), "fine")
	})
}

func TestLongOutputKeepsItsEndsAndStaysReachable(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeFull)
	results := s.play(th,
		step{Shell: "seq -f 'line %g' 30000"},
		step{Tool: &model.Tool{Name: "recall", Raw: `{"item": {{quote:recall item (\d+)}}, "offset": 150000}`}},
	).Texts(model.Result)

	s.Want("a bounded result", len(results[0]) < 34<<10)
	s.Want("the head and the tail alone", strings.HasPrefix(results[0], "line 1\n") && strings.Contains(results[0], "line 30000") && !strings.Contains(results[0], "line 15000"))
	s.wantIn("what is recalled", results[1], "line 15000\n")
}

func TestRecallFitsASmallWindow(t *testing.T) {
	s := prepare(t, stage.OnChat)
	s.Configure(rig.Config{Providers: s.Providers(32_000)})
	s.Serve()
	results := s.play(s.thread(thread.ModeFull),
		step{Shell: "seq -f 'line %g' 2000"},
		step{Tool: &model.Tool{Name: "recall", Raw: `{"item": {{quote:recall item (\d+)}}}`}},
	).Texts(model.Result)

	s.Want("a cut output", !strings.Contains(results[0], "line 1000\n"))
	s.wantIn("what is recalled", results[1], "line 1000\n")
	s.wantIn("what is recalled", results[1], "repeat with offset")
}

func TestRepeatedReadIsShortened(t *testing.T) {
	s := start(t, stage.OnMessages)
	var text string
	for i := range 200 {
		text += fmt.Sprintf("This is sentence %d.\n", i)
	}
	s.WriteFiles(s.Project, files{"long.txt": text})
	th, read := s.thread(thread.ModeFull), step{Read: "long.txt"}
	results := s.play(th, read, read, step{Shell: "sed -i '1i A new start.' long.txt"}, read, step{Shell: "seq 400 > long.txt"}, read).Texts(model.Result)

	s.wantIn("the first read", results[0], "sentence 100.")
	s.Want("a short reference", strings.HasPrefix(results[1], "[Unchanged") && len(results[1]) < 120)
	s.Want("a diff", strings.Contains(results[3], "\n+A new start.\n") && !strings.Contains(results[3], "sentence 100."))
	s.Want("another text whole", strings.Contains(results[5], "400") && !strings.HasPrefix(results[5], "["))
	s.wantIn("the output that the user sees", rig.Call(s.Rig, api.ThreadItem, api.ItemRef{Thread: th.ID, Seq: th.View.Of(thread.ItemTool)[1].Seq}).Call.Output, "sentence 100.")

	th.Complete("/compact")
	s.wantIn("a read after a compaction", s.play(th, read).Last(model.Result), "400")
}

func TestLoopIsStopped(t *testing.T) {
	s := start(t, stage.OnChat)
	th := s.thread(thread.ModeFull)
	prompt := s.prompt(slices.Repeat([]step{{Shell: "echo a"}, {Read: "notes.txt"}, {Shell: "false"}}, 10)...)
	th.Send(prompt)
	view := th.Finish(thread.TurnFailed)

	s.wantIn("the problem", rig.Only(s.Rig, "error", view.Of(thread.ItemError)).Problem.Message, "nothing new")
	rig.Equal(s.Rig, "calls", len(view.Calls()), 11)
	s.wantHeard(s.heard(prompt), "Change your approach", true)
	s.play(th, slices.Repeat([]step{{Shell: "echo x >> log; wc -l < log"}}, 12)...)
}

func TestSecretsStayOutOfTheContextAndKeysOutOfTheRecord(t *testing.T) {
	s := start(t, stage.OnMessages)
	token := "ghp_" + rand.Text() + "a1b2c3d4e5"
	s.WriteFiles(s.Project, files{"deploy.sh": "TOKEN=" + token + "\nrun old\n", "copy.txt": "key " + stage.Key + "\nold\n"})
	th := s.thread(thread.ModeFull)
	request := s.play(th,
		step{Shell: "env"},
		step{Shell: "head -c 9 copy.txt; sleep 0.05; tail -c +10 copy.txt; cat deploy.sh"},
		step{Edit: &model.Edit{Path: "copy.txt", Old: "old", New: "new"}},
		step{Read: "deploy.sh"},
		step{Tool: &model.Tool{Name: "write", Raw: `{"path": "deploy.sh", "content": "TOKEN={{quote:TOKEN=(\S+)}}\nrun new\n"}`}},
		step{Read: "deploy.sh"},
		step{Tool: &model.Tool{Name: "write", Raw: `{"path": "other.sh", "content": "{{quote:TOKEN=(\S+)}}"}`}},
	)
	s.wantHeard(request, "_API_KEY", false)
	s.wantIn("the last result", request.Last(model.Result), "redaction mark")
	rig.Equal(s.Rig, "the file", s.ReadFile(s.Project, "deploy.sh"), "TOKEN="+token+"\nrun new\n")

	th.Complete("/compact")
	s.play(th, use("recall", map[string]any{"item": th.View.Of(thread.ItemTool)[1].Seq}))
	for _, request := range s.Model.Requests("") {
		s.wantHeard(request, token, false)
		s.wantHeard(request, stage.Key, false)
	}
	stored, err := filepath.Glob(filepath.Join(s.ReinsHome, "reins.db*"))
	s.Must(err)
	s.Want("a database", len(stored) > 0)
	for _, path := range stored {
		s.Want("no key in "+path, !strings.Contains(s.ReadFile(path), stage.Key))
	}
}

func TestReadsOfOneStepRunAtOnceAndKeepTheirOrder(t *testing.T) {
	s := start(t, stage.OnResponses)
	s.WriteFiles(s.Home, files{"a.txt": "first", "b.txt": "second", "c.txt": "third"})
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Calls: []step{{Read: "../a.txt"}, {Read: "../b.txt"}, {Read: "../c.txt"}}}, done)
	th.Send(prompt)
	waiting := th.Until("all three to wait", func(v rig.View) bool { return len(v.State.Requests) == 3 }).State.Requests
	for _, request := range slices.Backward(slices.Clone(waiting)) {
		th.Answer(request, allow)
	}
	calls := th.Finish(thread.TurnCompleted).Calls()
	for i, want := range []string{"first", "second", "third"} {
		s.wantIn("the item", calls[i].Output, want)
		s.wantIn("the result", s.heard(prompt).Texts(model.Result)[i], want)
	}
}

func TestSleepEndsWhenTheUserWrites(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(use("sleep", map[string]any{"seconds": 0.01}), use("sleep", map[string]any{"seconds": 3600}), done))
	th.Until("the long sleep", func(v rig.View) bool { return len(v.Calls()) == 2 })
	steer := s.prompt(done)
	th.SendWith(api.SendParams{Text: steer, Steer: true})
	th.Finish(thread.TurnCompleted)
	rig.Equal(s.Rig, "results", s.heard(steer).Texts(model.Result), []string{"Slept for 10ms.", "Woken early by a message from the user."})
}
