//go:build unix

package imports

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

const secondKey = "second-key"

func TestTerminalRoundTrip(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"claude", "codex"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			dir, err := s.NewProject("it's $HOME & more", files{"a": "a"})
			s.Must(err)
			account := filepath.Join(s.Home, "second account")
			s.WriteFiles(account, files{
				// These answer what the harnesses ask at their first start.
				"config.toml":   s.CodexConfig(secondKey) + fmt.Sprintf("notice.model_migrations.'gpt-5.5' = 'gpt-6-sol'\nprojects.%q.trust_level = 'trusted'\n", dir),
				"settings.json": `{"apiKeyHelper": "echo ` + secondKey + `"}`,
				".claude.json":  fmt.Sprintf(`{"hasCompletedOnboarding": true, "projects": {%q: {"hasTrustDialogAccepted": true}}}`, dir),
			})
			s.Configure(rig.Config{Agents: []api.AgentConfig{{Name: "second", Kind: kind, ConfigDir: account}}})
			s.Serve()
			th := s.NewThread(s.AddProject(dir), thread.Settings{Backend: "second"})
			rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Title: new("Mine")})
			s.wantRefusal(th, "no session")

			// The first session is cleared, and the second begins with the background of the user's own command.
			cleared, _ := s.says(th, "To be cleared.")
			th.Complete("/clear")
			rig.Call(s.Rig, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: "echo mine"})
			th.Until("the command", func(v rig.View) bool {
				return len(v.Calls()) == 1 && len(v.State.Tasks) == 0 && v.Calls()[0].ExitCode != nil
			})
			gate := s.Model.NewGate()
			first := s.Model.Script(step{Gate: gate.Name, Say: "Said in Reins."})
			th.Send(first)
			s.Reach(gate)
			s.wantRefusal(th, "still working")
			gate.Release()
			th.Finish(thread.TurnCompleted)
			th.Complete("/compact")

			rig.Call(s.Rig, api.ThreadLeave, th.Ref)
			away := th.Until("it to be away", func(v rig.View) bool { return v.State.Away != nil }).State.Away
			typed := s.Model.Script(step{Say: "Said in the terminal."})
			s.interact(away.Command+" '"+typed+"'", func() bool {
				rig.Call(s.Rig, api.ThreadCatchUp, th.Ref)
				view := s.Watch(th.ID).View
				return rig.Said("Said in the terminal.")(view) && view.LastTurn().Status == thread.TurnCompleted
			})
			// The harness asks for a title of the same words, before or after.
			s.Want("the thread's session and account", slices.ContainsFunc(s.Model.Requests(typed), func(r model.Request) bool {
				return r.Has(model.Summary) && r.Key == secondKey
			}))
			unseen := s.outside(strings.NewReplacer("--resume", "-p --resume", "resume --no-daemon", "exec resume").Replace(away.Command)+" %s", step{Say: "Said unseen."})

			last, heard := s.says(th, "Back in Reins.")
			s.Want("the terminal's turns", heard.Has("Said in the terminal.") && heard.Has("Said unseen."))
			s.wantImport(0, 0, 0)
			view := th.Load()
			rig.Equal(s.Rig, "the messages", view.Texts(thread.ItemUser), []string{cleared, "/clear", first, "/compact", typed, unseen, last})
			rig.Equal(s.Rig, "the compactions", len(view.Of(thread.ItemCompaction)), 1)
			s.Want("the thread back, with its title", view.State.Away == nil && view.Thread.Title == "Mine")
		})
	}
}

func (s scene) wantRefusal(th *rig.Thread, reason string) {
	s.t.Helper()
	if _, err := rig.Try(s.Rig, api.ThreadLeave, th.Ref); err == nil || !strings.Contains(err.Error(), reason) {
		s.t.Fatalf("leaving gave %v, want a refusal that says %q", err, reason)
	}
}

// interact runs a command on a terminal until done, and then hangs up.
func (s scene) interact(line string, done func() bool) {
	s.t.Helper()
	command := s.shell(line)
	command.Env = append(slices.Clone(command.Env), "TERM=xterm-256color")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 30, Cols: 100})
	s.Must(err)
	screen := make(chan []byte, 1)
	go func() {
		text, _ := io.ReadAll(terminal)
		screen <- text
	}()
	ctx, poll := s.Context(), time.Tick(100*time.Millisecond)
	for ctx.Err() == nil && !done() {
		<-poll
	}
	late := ctx.Err() != nil
	s.Must(command.Process.Signal(syscall.SIGHUP))
	_, text := command.Wait(), <-screen
	s.Must(terminal.Close())
	if late {
		s.t.Fatalf("the terminal's turn never came in\n%q", thread.Tail(string(text), 5000))
	}
}
