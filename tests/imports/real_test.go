package imports

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

const (
	claudeFlags = " --permission-mode default --allowedTools Bash,Edit,Write,Agent"
	codexExec   = "codex exec --dangerously-bypass-approvals-and-sandbox "
)

func TestHistoryImportsAndContinues(t *testing.T) {
	t.Parallel()
	for name, cli := range map[string]struct {
		backend, start, resume, model string
		look                          step
	}{
		"claude": {"claude", "claude -p %s" + claudeFlags, "claude -c -p %s", "claude-opus-5-6", step{Read: "dot.png"}},
		"codex":  {"codex", codexExec + "%s -i dot.png", codexExec + "resume --last %s", "gpt-5.5", step{Read: "README.md"}},
		"codex-code-mode": {
			"codex", codexExec + "-m gpt-6.3-astra %s -i dot.png", "", "gpt-6.3-astra", step{Read: "README.md"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.WriteFiles(s.Project, files{"dot.png": string(rig.PNG(2, 2))})
			began := time.Now().UnixMilli()
			first := s.outside(cli.start,
				step{Think: "Look first.", Shell: "echo broken; exit 3"},
				step{Calls: []step{{Read: "notes.txt"}, cli.look}},
				step{Edit: &model.Edit{Path: "notes.txt", Old: "two", New: "2"}},
				step{Subagent: &model.Subagent{Description: "Look around", Steps: []step{{Shell: "echo nested"}, {Say: "Found it."}}}},
				step{Say: "The word is quince."})
			ended := time.Now().UnixMilli()
			s.Serve()
			rig.Equal(s.Rig, "the offer", rig.Call(s.Rig, api.HistoryOffer, api.None{}), []api.ImportOffer{{Agent: cli.backend, Sessions: 1}})
			source := filepath.Join(s.Home, "."+cli.backend)
			before := s.tree(source)
			s.wantImport(1, 0, 1)
			s.wantImport(0, 0, 0)
			rig.Equal(s.Rig, "the source", s.tree(source), before)

			th := s.only()
			view := th.Load()
			s.wantTheWork(view, first)
			turn := view.LastTurn()
			rig.Equal(s.Rig, "the model", turn.Settings.Model, cli.model)
			s.Want("the original times", began <= turn.StartedAt && turn.StartedAt < turn.EndedAt && turn.EndedAt <= ended && view.Thread.UpdatedAt == turn.EndedAt)
			rig.Equal(s.Rig, "the input of every model call", view.State.Usage.Input, int64(100*len(s.Model.Requests(""))))
			rig.Equal(s.Rig, "the settings", view.Thread.Settings, thread.Settings{Backend: cli.backend, Mode: thread.ModeAsk})
			s.Want("a thread that is read and idle", !view.Thread.Unread && view.Thread.Status == thread.StatusIdle)
			if cli.resume == "" {
				return
			}
			s.Want("a cost", turn.Usage.CostUSD > 0)

			second, heard := s.says(th, "Said in Reins.")
			s.Want("the harness's own session", slices.Contains(heard.Texts(model.Assistant), "The word is quince."))
			s.Want("no handoff", !strings.Contains(strings.Join(heard.Texts(model.User), ""), "quince"))
			s.Restart()
			third := s.outside(cli.resume, step{Say: "Said outside."})
			s.wantImport(0, 1, 1)
			th = s.only()
			rig.Equal(s.Rig, "the messages", th.Load().Texts(thread.ItemUser), []string{first, second, third})

			rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Settings: &thread.Settings{Backend: "native", Model: stage.OnMessages, Mode: thread.ModeAsk}})
			_, heard = s.says(th, "Said by another.")
			for _, text := range []string{"quince", "echo broken", "Said in Reins.", "Said outside."} {
				s.Want("a handoff with "+text, heard.Has(text))
			}

			rig.Call(s.Rig, api.ThreadDelete, th.Ref)
			for path := range s.tree(source) {
				if strings.HasSuffix(path, ".jsonl") {
					s.Must(os.Chtimes(path, time.Now(), time.Now()))
				}
			}
			s.wantImport(0, 0, 0)
		})
	}
}

func (s scene) wantTheWork(view rig.View, prompt string) {
	rig.Equal(s.Rig, "the user's words", view.Texts(thread.ItemUser), []string{prompt})
	rig.Equal(s.Rig, "the reasoning", view.Texts(thread.ItemReasoning), []string{"Look first."})
	calls := view.Of(thread.ItemTool)
	if len(calls) != 6 {
		s.t.Fatalf("want 6 calls\n%s", view)
	}
	failed, edit, agent, nested := calls[0].Call, calls[3].Call, calls[4], calls[5]
	rig.Equal(s.Rig, "the failed command", []any{failed.Title, failed.Outcome, failed.ExitCode, strings.TrimSpace(failed.Output), failed.DecidedBy},
		[]any{"echo broken; exit 3", thread.OutcomeFailed, new(3), "broken", thread.ByHarness})
	whole := rig.Call(s.Rig, api.ThreadItem, api.ItemRef{Thread: view.Thread.ID, Seq: calls[0].Seq})
	s.Want("the raw event", strings.Contains(whole.Raw, `"timestamp"`) && strings.Contains(whole.Raw, "exit 3"))
	rig.Equal(s.Rig, "the diff", rig.Only(s.Rig, "diff", edit.Diffs).Patch, "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n")
	rig.Equal(s.Rig, "the subagent", []any{agent.Call.Output, nested.Parent, nested.Call.Title}, []any{"Found it.", agent.Seq, "echo nested"})
	images := slices.Concat(view.Items[0].Attachments, calls[2].Attachments)
	s.Want("the image", rig.Only(s.Rig, "attachment", images).Image)
}
