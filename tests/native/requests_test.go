package native

import (
	"slices"
	"strings"
	"testing"

	"reins/backends/proc"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestTheFirstRequestIsSmallAndEachExtendsTheLast(t *testing.T) {
	onEach(t, append(slices.Clip(everyAPI), stage.OnText), func(s *scene) {
		s.Serve()
		const think = "Worth keeping."
		th := s.thread(thread.ModeEdits)
		s.play(th,
			step{Think: think, Say: "Looking <here> & there.", Calls: []step{{Read: "notes.txt"}, {Read: "missing.txt"}}},
			step{Think: think, Edit: &model.Edit{Path: "notes.txt", Old: "two", New: "2"}},
			step{Checklist: []model.Todo{{Text: "Check it", Status: "active"}}})
		th.Change(s.settings(thread.ModePlan))
		s.Want("the model to be told of plan mode", s.play(th, step{Think: think, Read: "notes.txt"}).Planning())

		// None of these may reach back into what the model has been sent.
		s.WriteFiles(s.Project, files{"AGENTS.md": "Be brief.", "untracked.txt": ""})
		s.Restart()
		*th = *s.Watch(th.ID)
		s.play(th, step{Think: think, Shell: "ls"})
		th.Change(s.settings(thread.ModeFull))
		s.Want("the model to be told that plan mode is over", !s.play(th, step{Think: think, Shell: "exit 3"}).Planning())

		requests := s.Model.Requests("")
		rig.Equal(s.Rig, "requests", len(requests), 10)
		s.t.Logf("the first request has %d bytes and %d tools", requests[0].Bytes, len(requests[0].Tools))
		s.Want("a first request of at most 12 KB", requests[0].Bytes <= 12_000)
		for i, request := range requests[1:] {
			s.Must(request.Extends(requests[i]))
		}
		if last := requests[len(requests)-1]; last.API != model.Chat {
			rig.Equal(s.Rig, "reasoning sent back", last.Texts(model.Thinking), slices.Repeat([]string{think}, 5))
		}
	})
}

func TestRunNeedsOnlyAKeyInTheEnvironment(t *testing.T) {
	onEach(t, []string{"anthropic", "openai"}, func(s *scene) {
		const key = "key-of-this-shell"
		s.WriteFiles(s.ReinsHome, files{"config.json": "{}"})
		s.Env = proc.Unsetenv(s.Env, "ANTHROPIC_API_KEY", "SCRIPTED_API_KEY")
		prompt := s.prompt(step{Shell: "env > seen"}, step{Say: "All done."})
		run := s.Command("run", "--backend", "native", "--mode", "full", prompt)
		run.Env = slices.Concat(s.Env, map[string][]string{
			"anthropic": {"ANTHROPIC_API_KEY=" + key},
			"openai":    {"OPENAI_API_KEY=" + key, "OPENAI_BASE_URL=" + s.Model.URL + "/v1"},
		}[s.model])
		if output := s.Start(run)(); output.Code != 0 || output.Stdout != "All done.\n" {
			s.t.Fatalf("got %+v", output)
		}
		request := s.heard(prompt)
		rig.Equal(s.Rig, "key", request.Key, key)
		rig.Equal(s.Rig, "API", request.API, map[string]model.API{"anthropic": model.Messages, "openai": model.Responses}[s.model])
		seen := s.ReadFile(s.Project, "seen")
		s.Want("the shell's environment without its key", strings.Contains(seen, "HOME="+s.Home) && !strings.Contains(seen, key))
	})
}
