package native

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func modelsOf(requests []model.Request) (ids []string) {
	for _, request := range requests {
		ids = append(ids, request.Model)
	}
	return ids
}

func TestFallbacksTakeOverInOrder(t *testing.T) {
	s := prepare(t, stage.OnMessages)
	s.Configure(rig.Config{Retries: new(1), Fallbacks: []string{"gone/model", stage.OnMessages, stage.OnResponses, stage.OnChat}})
	s.Serve()
	th := s.thread(thread.ModeFull)
	prompt := s.prompt(
		step{Think: "Signed by the first model.", Shell: "echo once >> log"},
		step{Fail: &model.Failure{Status: http.StatusServiceUnavailable, Times: 4}, Say: "Done."})
	view := th.Complete(prompt)

	rig.Equal(s.Rig, "models", modelsOf(s.Model.Requests(prompt)), []string{"claude-sonnet-4-6", "claude-sonnet-4-6", "claude-sonnet-4-6", "gpt-5.5", "gpt-5.5", "scripted"})
	rig.Equal(s.Rig, "runs of the command", s.ReadFile(s.Project, "log"), "once\n")
	notices := strings.Join(view.Texts(thread.ItemNotice), "\n")
	for _, want := range []string{"gone/model is skipped", "goes on with " + stage.OnResponses, "goes on with " + stage.OnChat, "Another account pays"} {
		s.wantIn("the notices", notices, want)
	}
	var spenders []string
	for _, spent := range view.LastTurn().Spent {
		spenders = append(spenders, spent.Model)
	}
	rig.Equal(s.Rig, "the models that are charged", spenders, []string{stage.OnMessages, stage.OnChat})
	rig.Equal(s.Rig, "the next turn's model", s.play(th).Model, "claude-sonnet-4-6")
}

func TestHopelessCallIsNotRepeated(t *testing.T) {
	s := start(t, stage.OnResponses)
	for code, failure := range map[thread.ProblemCode]model.Failure{
		thread.ProblemSignedOut:   {Status: http.StatusUnauthorized},
		thread.ProblemRateLimited: {Status: http.StatusTooManyRequests, Type: "insufficient_quota", Code: "insufficient_quota"},
		thread.ProblemModel:       {Status: http.StatusBadRequest},
	} {
		th, prompt := s.thread(thread.ModeAsk), s.prompt(step{Fail: &failure})
		th.Send(prompt)
		rig.Equal(s.Rig, "problem", rig.Only(s.Rig, "error", th.Finish(thread.TurnFailed).Of(thread.ItemError)).Problem.Code, code)
		rig.Equal(s.Rig, "attempts", len(s.Model.Requests(prompt)), 1)

		s.script(model.Script{Marker: prompt, Steps: []step{done}})
		rig.Call(s.Rig, api.ThreadRetry, th.Ref)
		th.Until("the reply", rig.Said(done.Say))
		rig.Equal(s.Rig, "times that the model hears the message", strings.Count(strings.Join(s.heard(prompt).Texts(model.User), ""), prompt), 1)
	}
}

func TestStopEndsTheWaitForARetry(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Fail: &model.Failure{Status: http.StatusTooManyRequests, RetryAfter: 55}}))
	view := th.Until("the wait", func(v rig.View) bool { return v.State.Retry != nil })
	s.Want("the provider's own wait", view.State.Retry.At >= view.LastTurn().StartedAt+55_000)
	th.Stop()
	rig.Equal(s.Rig, "notices", th.Finish(thread.TurnInterrupted).Texts(thread.ItemNotice), nil)
}

func TestModelWithoutToolAPIIsTaughtTheTextProtocol(t *testing.T) {
	s := prepare(t, stage.OnText)
	s.Configure(rig.Config{Providers: []map[string]any{{"name": "local", "kind": "compatible", "baseUrl": s.Model.URL + "/v1"}}, DefaultModel: stage.OnText})
	s.Serve()
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Write: &model.Write{Path: "new.txt", Content: "x\n"}}, done))
	th.Answer(th.Request(thread.RequestApproval), allow)
	s.wantIn("the notice", rig.Only(s.Rig, "notice", th.Finish(thread.TurnCompleted).Texts(thread.ItemNotice)), "no tool API")
	rig.Equal(s.Rig, "the file", s.ReadFile(s.Project, "new.txt"), "x\n")
	s.play(th)
	rig.Equal(s.Rig, "requests that were turned away", len(slices.DeleteFunc(s.Model.Requests(""), func(r model.Request) bool { return r.Declined == "" })), 1)
}

func TestThreadMovesBetweenAPIs(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeFull)
	order := []string{stage.OnMessages, stage.OnResponses, stage.OnGemini, stage.OnText, stage.OnChat, stage.OnMessages}
	for i, name := range order {
		s.model = name
		th.Change(s.settings(thread.ModeFull))
		request := s.play(th, step{Think: "Thinking as " + name, Shell: "echo " + name + " | tr a-z A-Z"})
		for _, earlier := range order[:i+1] {
			s.wantHeard(request, strings.ToUpper(earlier), true)
		}
		rig.Equal(s.Rig, "whether "+name+" gets apply_patch", slices.Contains(request.Tools, "apply_patch"), name == stage.OnResponses)
	}
}

func TestRequestIsMendedWhereItCanBe(t *testing.T) {
	s := start(t, stage.OnResponses)
	s.WriteFiles(s.Project, files{"shot.png": string(rig.PNG(40, 30))})
	for refusal, gone := range map[string]string{
		"Your organization must be verified to generate reasoning summaries.": `"summary":"auto"`,
		"The image data you provided does not represent a valid image.":       "data:image/png",
		"The encrypted content could not be verified.":                        `"type":"reasoning"`,
	} {
		prompt := s.prompt(step{Think: "Look first.", Read: "shot.png"}, step{Fail: &model.Failure{Status: http.StatusBadRequest, Message: refusal, Times: 1}, Say: "Done."})
		s.thread(thread.ModeAsk).Complete(prompt)
		requests := s.Model.Requests(prompt)
		rig.Equal(s.Rig, "requests", len(requests), 3)
		s.Want(gone+" in the refused request alone", strings.Contains(requests[1].Body(), gone) && !strings.Contains(requests[2].Body(), gone))
	}
}
