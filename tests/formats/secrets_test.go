package formats

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/config"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func wantNone(t *testing.T, what, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(text), strings.ToLower(secret)) {
			t.Errorf("%s holds %s:\n%s", what, secret, text)
		}
	}
}

func TestAPastedKeyStaysInItsMessageAndGetsIntoNothingMadeFromIt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	const part = "Zq7madeUp"
	key := "sk-ant-api03-" + strings.Repeat(part, 9)
	prompt := must(r.Model.Register(model.Script{Title: "Using " + key, Steps: []model.Step{{Shell: "echo " + key}, {Say: "Use it: " + key}}}))
	text := "Use " + key + " " + prompt
	created := rig.Call(r, api.ThreadCreate, api.CreateParams{Project: r.AddProject(r.Project).ID, Settings: builtIn, Worktree: &api.NewWorktree{Name: text}})
	th := r.Watch(created.ID)
	th.Send(text)
	th.Until("the model's title", func(v rig.View) bool {
		wantNone(t, "the title or the branch", rig.JSON(v.Thread), part)
		return strings.HasPrefix(v.Thread.Title, "Using")
	})
	rig.Equal(r, "the message", th.Finish(thread.TurnCompleted).Texts(thread.ItemUser), []string{text})
	r.WantHeard(r.Heard(prompt), key, true)
	for _, args := range [][]string{{"search", "use"}, {"search", "redacted:key"}, {"export", th.ID}, {"export", th.ID, "--format", "json"}} {
		out := r.Run(args...).Stdout
		r.WantIn(args[0], out, thread.KeyMark)
		wantNone(t, args[0], out, part)
	}
	rig.Equal(r, "what the key finds", r.Run("search", key).Stdout, "")
}

func TestNoSecretIsKeptOfAHarnesssStderrOrInABackgroundServersLogs(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	home := config.Home(r.ReinsHome)
	const variable, header = "plain-words-of-a-variable", "plain-words-of-a-header"
	token, harness := must(home.EnsureToken()), filepath.Join(r.Root, "failing")
	r.Must(os.WriteFile(harness, []byte("#!/bin/sh\nyes noise | head -n 50000 >&2; echo \"bad key $SOME_KEY, "+token+"\" >&2; exit 1\n"), 0o700))
	r.Configure(rig.Config{Agents: []api.AgentConfig{{Name: "claude", Kind: "claude", Path: harness}}})
	r.WriteFiles(r.Home, map[string]string{".profile": r.ReadFile(r.Home, ".profile") +
		"\nexport SOME_KEY=" + variable + " OTEL_EXPORTER_OTLP_ENDPOINT=" + r.Model.ControlURL() + " OTEL_EXPORTER_OTLP_HEADERS='Authorization: " + header + "'\n"})
	r.WriteFiles(r.ReinsHome, map[string]string{"crash.log": "panic: with " + token + "\n"})
	run := r.Command("run", "--backend", "claude", "Hello")
	run.Env = append(run.Env, "SOME_KEY="+variable)
	rig.Equal(r, "the exit code", r.Start(run)().Code, 1)
	r.Run("stop")
	files := filesIn(r.ReinsHome)
	r.WantIn("the log", files["server.log"], "panic: with [secret]")
	r.WantIn("the log", files["server.log"], "parse headers")
	r.Want("the end of stderr is kept", strings.Contains(files["reins.db"], "bad key [secret], [secret]") && strings.Count(files["reins.db"], "noise") < 5000)
	delete(files, "token")
	for name, content := range files {
		r.Want(name+" holds no secret", !strings.Contains(content, variable) && !strings.Contains(content, header) && !strings.Contains(content, token))
	}
}
