package formats

import (
	"strings"
	"testing"

	"reins/app/api"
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
