package conformance

import (
	"net/http"
	"testing"
	"time"

	"reins/app/api"
	"reins/backends/proc"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func onMainAgents(t *testing.T, run scenario) {
	t.Parallel()
	for _, backend := range []string{"claude", "codex", "native"} {
		t.Run(backend, func(t *testing.T) { run(alone(t, backend)) })
	}
}

func lastProblem(view rig.View) thread.Problem {
	failures := view.Of(thread.ItemError)
	return *failures[len(failures)-1].Problem
}

func (s *scene) recover(th *rig.Thread, how api.RecoverParams) rig.View {
	s.t.Helper()
	how.Thread = th.ID
	rig.Call(s.Rig, api.ThreadRecover, how)
	return th.FinishTurn(th.Until("the turn to run again", rig.View.Busy).LastTurn().Number, thread.TurnCompleted)
}

// refusing returns a prompt that is answered only in a conversation with no entry of that role.
func (s *scene) refusing(role model.Role, message string) string {
	marker, err := s.Model.Register(model.Script{Refuses: map[model.Role]string{role: message}, Steps: []step{done}})
	s.Must(err)
	return marker
}

// subscribe signs Claude Code in with a made-up subscription, for which alone it reports limits.
func (s *scene) subscribe(token string) {
	// The proxy keeps on loopback whatever a signed-in harness would ask its maker.
	s.Env = append(proc.Unsetenv(s.Env, "ANTHROPIC_API_KEY"), "HTTPS_PROXY="+s.Model.URL, "NO_PROXY=127.0.0.1")
	s.WriteFiles(s.Home, files{".claude/.credentials.json": `{"claudeAiOauth": {"accessToken": "` + token + `", "expiresAt": 4000000000000,
		"scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}}`})
}

func TestUsageLimitSaysWhenItEndsAndAnotherAgentCarriesOn(t *testing.T) {
	onMainAgents(t, func(s *scene) {
		other := "native"
		switch s.backend {
		case "claude":
			s.subscribe("made-up-subscription")
			s.Must(s.Stage.Configure(map[string]any{"defaultModel": "local/scripted"}))
		case other:
			other = "codex"
		}
		s.Serve()
		th, resets := s.thread(thread.ModeFull), time.Now().Add(time.Hour)
		limited := step{
			Fail:  &model.Failure{Status: http.StatusTooManyRequests, Type: "usage_limit_reached", RetryAfter: 3600},
			Limit: &model.Limit{UsedPercent: 100, ResetsAt: resets.Unix()},
		}
		prompt := s.prompt(step{Shell: "echo half-$((1 + 1))"}, limited)
		th.Send(prompt)
		problem := lastProblem(th.Finish(thread.TurnFailed))
		rig.Equal(s.Rig, "problem", problem.Code, thread.ProblemRateLimited)
		s.Want("the time of the reset", time.UnixMilli(problem.ResetsAt).Sub(resets).Abs() < 5*time.Minute)

		_, err := s.Model.Register(model.Script{Marker: prompt, Steps: []step{done}})
		s.Must(err)
		view := s.recover(th, api.RecoverParams{Settings: new(on(other))})
		rig.Equal(s.Rig, "who took each turn", []string{view.Turns[0].Settings.Backend, view.Turns[1].Settings.Backend}, []string{s.backend, other})
		s.WantHeard(s.Heard(prompt), "half-2", true)
		s.WantHeard(s.Heard(prompt), "do not redo", true)
	})
}

func TestResumeOutlivesARestartAndFiresOnce(t *testing.T) {
	s := alone(t, "native")
	s.Serve()
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Fail: &model.Failure{Status: http.StatusTooManyRequests, RetryAfter: 3600}})
	th.Send(prompt)
	th.Finish(thread.TurnFailed)
	resumeAt := func(at int64) {
		rig.Call(s.Rig, api.ThreadResumeAt, api.ResumeAtParams{Thread: th.ID, At: at})
		th.Until("the time", func(v rig.View) bool { return v.State.ResumeAt == at })
	}
	resumeAt(time.Now().Add(time.Hour).UnixMilli())
	resumeAt(0)
	th.Change(on("codex"))
	resumeAt(time.Now().UnixMilli())
	s.Kill()

	s.Serve()
	th = s.shown(s.Watch(th.ID))
	view := th.Until("the second failure", func(v rig.View) bool { return v.State.ResumeAt == 0 && !v.Busy() && len(s.Model.Requests(prompt)) > 1 })
	rig.Equal(s.Rig, "the agent", view.LastTurn().Settings.Backend, "native")
	s.Restart()
	rig.Equal(s.Rig, "the time after another restart", s.Watch(th.ID).View.State.ResumeAt, 0)
	rig.Equal(s.Rig, "requests", len(s.Model.Requests(prompt)), 2)
}

func TestTextStillWorksAfterAnImageIsRefused(t *testing.T) {
	onMainAgents(t, func(s *scene) {
		s.Serve()
		blind := func() string { return s.refusing(model.Image, "Could not process image") }
		th := s.thread(thread.ModeAsk)
		look := func(text string) rig.View {
			id := th.SendWith(api.SendParams{Text: text, Attachments: []string{s.Upload("shot.png", rig.PNG(40, 30))}})
			return th.Until("the turn's end", func(v rig.View) bool { return v.LastTurn().Message == id && !v.Busy() })
		}
		wantText := func() {
			prompt := blind()
			th.Complete(prompt)
			s.WantHeard(s.Heard(prompt), "marzipan", true)
		}
		// First an image that was taken is refused later, then one at once.
		look("The word is marzipan. " + s.prompt(done))
		wantText()
		look(blind())
		wantText()
		if look(blind()).LastTurn().Status == thread.TurnFailed {
			s.recover(th, api.RecoverParams{Rebuild: true})
		}
	})
}

func TestRefusedHistoryIsRebuilt(t *testing.T) {
	onMainAgents(t, func(s *scene) {
		s.Serve()
		th := s.thread(thread.ModeFull)
		first := s.with(th, s.backend, "The word is marzipan.", done)

		// Words that name a broken history are repaired at once.
		prompt := s.refusing(model.Assistant, "messages.1: `tool_use` ids were found without `tool_result` blocks immediately after")
		th.Complete(prompt)
		s.Want("a new session", s.Heard(prompt).Session != first.Session && s.lastHandoff(th).Handoff.Rebuilt)
		s.WantHeard(s.Heard(prompt), "marzipan", true)

		// Any other refusal is left to the user, and the rebuilt context has the failed turn's own work.
		prompt = s.prompt(step{Shell: "echo half-$((1 + 1))"}, step{Fail: &model.Failure{Status: http.StatusBadRequest}})
		th.Send(prompt)
		th.Finish(thread.TurnFailed)
		_, err := s.Model.Register(model.Script{Marker: prompt, Steps: []step{done}})
		s.Must(err)
		view := s.recover(th, api.RecoverParams{Rebuild: true})
		rig.Equal(s.Rig, "markers", len(view.Of(thread.ItemHandoff)), 2)
		rig.Equal(s.Rig, "the old session's results", len(s.Heard(prompt).Texts(model.Result)), 0)
		s.WantHeard(s.Heard(prompt), "half-2", true)
		s.WantHeard(s.Heard(prompt), "marzipan", true)
	})
}
