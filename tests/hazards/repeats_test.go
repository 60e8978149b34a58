package hazards

import (
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/rig"
	"reins/thread"
)

// repeatable makes a call on two connections at once, as a client does whose socket broke,
// and returns the way to make it again. Every copy must succeed.
func repeatable[P, R any](s *scene, method api.Method[P, R], params P) (again func() R) {
	s.t.Helper()
	again = func() R {
		s.t.Helper()
		ctx, twin, twinErr := s.Context(), s.Dial(), make(chan error, 1)
		go func() {
			_, err := client.CallWithID(ctx, twin, string(method)+rig.JSON(params), method, params)
			twinErr <- err
		}()
		result, err := client.CallWithID(ctx, s.Dial(), string(method)+rig.JSON(params), method, params)
		s.Must(err)
		s.Must(<-twinErr)
		return result
	}
	again()
	return again
}

func TestRepeatedCommandIsHarmless(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchWith("exit 3")
		s.serve()
		create := repeatable(s, api.ThreadCreate, api.CreateParams{Project: s.AddProject(s.Project).ID, Settings: *s.settings(thread.ModeAsk)})
		th := s.Watch(create().ID)
		s.rename(th, "A thread")
		shell := repeatable(s, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: "echo user >>runs"})
		ended(th, "echo user >>runs")
		prompt := s.prompt(step{Shell: "echo agent >>runs"}, done)
		send := repeatable(s, api.ThreadSend, api.SendParams{Thread: th.ID, Text: prompt})
		th.FinishTurn(1, thread.TurnFailed)

		s.launchReal()
		repeatable(s, api.ThreadRetry, th.Ref)
		repeatable(s, api.RequestAnswer, api.AnswerParams{Thread: th.ID, Request: th.Request(thread.RequestApproval).ID, Answer: allow})
		th.Until("the turn to end", func(v rig.View) bool { return !v.Busy() && v.LastTurn().Status == thread.TurnCompleted })

		stop := repeatable(s, api.ThreadStop, th.Ref)
		gate := s.stream(th, "Still busy ")
		stop()
		gate.Release()
		th.Finish(thread.TurnCompleted)

		before := th.Load()
		s.Kill()
		s.serve()
		create()
		shell()
		send()
		rig.Only(s.Rig, "thread", rig.Call(s.Rig, api.ThreadsList, api.ListParams{}).Threads)
		rig.Equal(s.Rig, "items after repeats across a restart", s.wantAtRest(th, thread.StatusIdle).Items, before.Items)
		rig.Equal(s.Rig, "messages", len(before.Of(thread.ItemUser)), 2)
		rig.Equal(s.Rig, "runs", s.ReadFile(s.Project, "runs"), "user\nagent\n")
		rig.Equal(s.Rig, "requests: one for each step", len(s.Model.Requests(prompt)), 2)
	})
}
