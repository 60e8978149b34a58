package hazards

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func (s *scene) wantClosed(th *rig.Thread, request thread.Request) {
	s.t.Helper()
	_, err := rig.Try(s.Rig, api.RequestAnswer, api.AnswerParams{Thread: th.ID, Request: request.ID, Answer: allow})
	s.Want("a late answer to be refused", thread.IsProblem(err, thread.ProblemConflict))
}

func TestApprovalSurvivesAReloadAndTakesOneOfTwoAnswers(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		s.serve()
		th := s.thread(thread.ModeAsk)
		th.Send(s.prompt(step{Shell: "echo ran >>runs"}, done))
		request := th.Request(thread.RequestApproval)
		reloaded := s.Watch(th.ID)
		rig.Equal(s.Rig, "requests after a reload", reloaded.View.State.Requests, []thread.Request{request})

		ctx, replies := s.Context(), make(chan error, 2)
		for _, tab := range []*client.Client{s.Dial(), s.Dial()} {
			go func() {
				_, err := client.Call(ctx, tab, api.RequestAnswer, api.AnswerParams{Thread: th.ID, Request: request.ID, Answer: allow})
				replies <- err
			}()
		}
		a, b := <-replies, <-replies
		s.Want("one answer taken and one refused", a == nil && thread.IsProblem(b, thread.ProblemConflict) || b == nil && thread.IsProblem(a, thread.ProblemConflict))
		for _, tab := range []*rig.Thread{th, reloaded} {
			tab.Until("the card to close", func(v rig.View) bool { return len(v.State.Requests) == 0 })
			tab.FinishTurn(1, thread.TurnCompleted)
		}
		rig.Only(s.Rig, "answer to the harness", tap.matching(s.leave))
		rig.Equal(s.Rig, "runs", s.ReadFile(s.Project, "runs"), "ran\n")
	})
}

func TestApprovalExpiresWithItsHarnessOrServer(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchReal()
		s.serve()
		th := s.thread(thread.ModeAsk)
		for _, end := range []struct {
			how    string
			do     func()
			status thread.Status
		}{
			{"the harness is killed", s.killHarness, thread.StatusFailed},
			{"the server restarts", s.Restart, thread.StatusInterrupted},
			{"the server is killed", func() { s.Kill(); s.serve() }, thread.StatusInterrupted},
		} {
			s.t.Log(end.how)
			th.Send(s.prompt(step{Shell: "touch made"}, done))
			request := th.Request(thread.RequestApproval)
			end.do()
			th = s.Watch(th.ID)
			th.Until("the turn to end", func(v rig.View) bool { return !v.Busy() })
			calls := s.wantAtRest(th, end.status).Calls()
			rig.Equal(s.Rig, "outcome", calls[len(calls)-1].Outcome, thread.OutcomeInterrupted)
			s.wantClosed(th, request)
		}
		s.carryOn(th)
		s.wantNothingMade()
	})
}

// Claude Code marks no question as secret, and Codex only those that its model does.
func TestSecretAnswerReachesTheAgentAndIsNotStored(t *testing.T) {
	const secret = "quince-marzipan"
	s := newScene(t, codex)
	s.launchRelayed().set(func(line Line) Passed {
		return Passed{Text: strings.ReplaceAll(line.Text, `"isSecret":false`, `"isSecret":true`)}
	})
	s.serve()
	th := s.thread(thread.ModePlan)
	prompt := s.prompt(step{Question: &model.Question{Text: "Which password?", Options: []string{"None", "The usual"}}}, done)
	th.Send(prompt)
	th.Answer(th.Request(thread.RequestQuestion), thread.Answer{Accept: true, Answers: [][]string{{secret}}})
	view := th.Finish(thread.TurnCompleted)

	rig.Equal(s.Rig, "the shown answer", rig.Only(s.Rig, "question", view.Of(thread.ItemQuestion)).Questions[0].Answer, []string{"(hidden)"})
	s.Want("the model to hear the secret", s.Model.Requests(prompt)[1].Has(secret))
	s.Kill()
	s.Must(filepath.WalkDir(s.ReinsHome, func(path string, entry fs.DirEntry, err error) error {
		s.Want("no secret in "+path, err != nil || entry.IsDir() || !strings.Contains(s.ReadFile(path), secret))
		return err
	}))
}
