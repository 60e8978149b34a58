package conformance

import (
	"encoding/base64"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestStreams(t *testing.T) {
	together(t, textAndReasoningStream, imageReachesModel, usageAddsUp, retryCountsDown, brokenStreamLeavesNoTrace,
		modelErrorThenRetry, rateLimitIsNamed, titleComesByItself)
}

func textAndReasoningStream(s *scene) {
	thinking, saying := s.Model.NewGate(), s.Model.NewGate()
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Think: "Let me " + thinking.Here() + "think.", Say: "Grüße, " + saying.Here() + "<b>世界</b>\nand all."})
	th.Send(prompt)
	streaming := func(kind thread.ItemKind, text string) func(rig.View) bool {
		return func(v rig.View) bool {
			return slices.ContainsFunc(v.Of(kind), func(item thread.Item) bool { return item.Streaming && item.Text == text })
		}
	}
	th.Until("the first reasoning", streaming(thread.ItemReasoning, "Let me "))
	thinking.Release()
	view := th.Until("the first words", streaming(thread.ItemAssistant, "Grüße, "))
	rig.Equal(s.Rig, "status", view.Thread.Status, thread.StatusWorking)
	saying.Release()

	view = th.Finish(thread.TurnCompleted)
	var items []string
	for _, item := range view.Items {
		items = append(items, string(item.Kind)+": "+item.Text)
		s.Want("no open item", !item.Open())
	}
	rig.Equal(s.Rig, "items", items, []string{"user: " + prompt, "reasoning: Let me think.", "assistant: Grüße, <b>世界</b>\nand all."})
	rig.Equal(s.Rig, "stored items", th.Load().Items, view.Items)
	rig.Equal(s.Rig, "status", view.Thread.Status, thread.StatusIdle)
}

func imageReachesModel(s *scene) {
	shot, log := s.Attach("shot.png", rig.PNG(40, 30)), s.Attach("build.log", []byte("it broke\n"))
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Read: log.Path}, done)
	th.SendWith(api.SendParams{Text: prompt, Attachments: []string{shot.ID, log.ID}})
	view := th.Finish(thread.TurnCompleted)

	rig.Equal(s.Rig, "attachments", rig.Only(s.Rig, "message", view.Of(thread.ItemUser)).Attachments, []thread.Attachment{shot, log})
	request := s.Heard(prompt)
	_, data, _ := strings.Cut(rig.Only(s.Rig, "image", request.Texts(model.Image)), ",")
	sent, err := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	s.Must(err)
	rig.Equal(s.Rig, "image size", []int{sent.Width, sent.Height}, []int{40, 30})
	s.WantIn("the prompt", strings.Join(request.Texts(model.User), "\n"), log.Path)
	s.WantHeard(request, "it broke", true)
}

func usageAddsUp(s *scene) {
	tokens := func(usage thread.Usage) []int64 { return []int64{usage.Input, usage.CacheRead, usage.Output} }
	limit := &model.Limit{UsedPercent: 42, ResetsAt: 4_000_000_000}
	th := s.thread(thread.ModeAsk)
	marker := s.prompt(
		step{Shell: "ls", Usage: &model.Usage{Input: 1000, Output: 50}},
		step{Say: "One.", Usage: &model.Usage{Input: 200, CacheRead: 1000, Output: 30}})
	first := th.Complete(marker).LastTurn()
	th.Complete(s.prompt(step{Say: "Two.", Usage: &model.Usage{Input: 300, CacheRead: 5000, Output: 20}, Limit: limit}))
	view := th.Load()

	rig.Equal(s.Rig, "tokens of turn 1", tokens(first.Usage), []int64{1200, 1000, 80})
	rig.Equal(s.Rig, "tokens of turn 2", tokens(view.LastTurn().Usage), []int64{300, 5000, 20})
	usage, fill := view.State.Usage, view.State.Context
	rig.Equal(s.Rig, "tokens of the thread", tokens(usage), []int64{1500, 6000, 100})
	s.Want("a cost, or the word that there is no price", usage.CostUSD > 0 != usage.Unpriced)
	rig.Equal(s.Rig, "cost of the thread", usage.CostUSD, first.Usage.CostUSD+view.LastTurn().Usage.CostUSD)
	rig.Equal(s.Rig, "whether the cost is marked as ours", usage.Estimated || usage.Unpriced, !s.has(ownCost))
	s.Want("the last step's tokens as context fill", fill.Used >= 5300 && fill.Used <= 5320 && fill.Window >= 100_000)
	if s.has(limits) {
		rig.Equal(s.Rig, "limits", view.State.Limits, []thread.Limit{{Name: "5 hours", UsedPercent: 42, ResetsAt: limit.ResetsAt * 1000}})
	}
	for _, spent := range slices.Concat(first.Spent, view.LastTurn().Spent) {
		s.Want("the model that answered, not "+spent.Model, strings.HasSuffix(spent.Model, s.Model.Requests(marker)[0].Model))
	}
	s.Want("spending by model", len(first.Spent) > 0)
}

func retryCountsDown(s *scene) {
	gate := s.Model.NewGate()
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Fail: &model.Failure{Status: 500, Times: 1, RetryAfter: 1}, Gate: gate.Name, Say: "Back."}))
	view := th.Until("the retry", func(v rig.View) bool { return v.State.Retry != nil })
	retry := view.State.Retry
	rig.Equal(s.Rig, "attempt", retry.Attempt, 1)
	rig.Equal(s.Rig, "most attempts", retry.MaxAttempts, map[bool]int{true: 2}[s.has(retryLimit)])
	s.Want("the retry's cause", retry.Cause != "")
	rig.Equal(s.Rig, "whether the retry has a time", retry.At > view.LastTurn().StartedAt, s.has(retryTime))
	gate.Release()

	view = th.Finish(thread.TurnCompleted)
	rig.Equal(s.Rig, "retry afterwards", view.State.Retry, nil)
	rig.Equal(s.Rig, "errors", len(view.Of(thread.ItemError)), 0)
}

func brokenStreamLeavesNoTrace(s *scene) {
	th := s.thread(thread.ModeAsk)
	view := th.Complete(s.prompt(step{Say: "Whole at the second attempt.", Cut: 1}))
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Whole at the second attempt."})
	rig.Equal(s.Rig, "stored items", th.Load().Items, view.Items)
}

func modelErrorThenRetry(s *scene) {
	th := s.thread(thread.ModeAsk)
	prompt := s.prompt(step{Fail: &model.Failure{Status: 400, Message: "The moon is in the way"}})
	th.Send(prompt)
	view := th.Finish(thread.TurnFailed)
	problem := rig.Only(s.Rig, "error", view.Of(thread.ItemError)).Problem
	rig.Equal(s.Rig, "problem", problem.Code, thread.ProblemModel)
	s.WantIn("the problem", problem.Message+problem.Detail, "The moon is in the way")
	rig.Equal(s.Rig, "status", view.Thread.Status, thread.StatusFailed)
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), nil)

	_, err := s.Model.Register(model.Script{Marker: prompt, Steps: []step{done}})
	s.Must(err)
	before := len(s.Model.Requests(prompt))
	rig.Call(s.Rig, api.ThreadRetry, th.Ref)
	th.Until("the reply", rig.Said(done.Say))
	th.FinishTurn(th.View.LastTurn().Number, thread.TurnCompleted)
	rig.Equal(s.Rig, "requests for the retry", len(s.Model.Requests(prompt))-before, 1)
	_, err = rig.Try(s.Rig, api.ThreadRetry, th.Ref)
	s.Want("a second retry to be refused", err != nil)
}

func rateLimitIsNamed(s *scene) {
	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(step{Fail: &model.Failure{Status: http.StatusTooManyRequests}}))
	problem := rig.Only(s.Rig, "error", th.Finish(thread.TurnFailed).Of(thread.ItemError)).Problem
	rig.Equal(s.Rig, "problem", problem.Code, thread.ProblemRateLimited)
	s.Want("a remedy", problem.Remedy != "")
}

func titleComesByItself(s *scene) {
	prompt, err := s.Model.Register(model.Script{Title: "Mend the login test", Steps: []step{done}})
	s.Must(err)
	th := s.untitled(thread.ModeAsk)
	th.Complete("Why does it fail? " + prompt)
	th.Until("the title", func(v rig.View) bool { return v.Thread.Title == "Mend the login test" })
	rig.Equal(s.Rig, "requests that played the script", len(s.Model.Requests(prompt)), 1)
}
