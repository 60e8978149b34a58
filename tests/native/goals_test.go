package native

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// goalAtRest waits until the goal is met or paused.
func goalAtRest(th *rig.Thread) thread.Goal {
	return *th.Until("the goal to rest", func(v rig.View) bool { return v.State.Goal != nil && !v.State.Goal.Active() && !v.Busy() }).State.Goal
}

func goalJudging(v rig.View) bool { return v.State.Goal != nil && v.State.Goal.Judging }

func (s *scene) resume(th *rig.Thread) {
	rig.Call(s.Rig, api.GoalResume, th.Ref)
	th.Until("the goal to resume", func(v rig.View) bool { return v.State.Goal.Active() })
}

// hangs is a check that passes once the file "pass" is there, and never ends if it is not.
const hangs = `--check "test -e pass || sleep 600" `

func TestGoalDoesNotLoopForEver(t *testing.T) {
	s := start(t, stage.OnMessages)
	th := s.thread(thread.ModeFull)
	app := s.Dial()
	context.AfterFunc(s.Context(), app.Close)
	_, err := client.Call(s.Context(), app, api.AppSubscribe, api.None{})
	s.Must(err)
	th.Send(`/goal --check "date +%s.%N; false" ` + s.prompt(done))
	goal := goalAtRest(th)
	s.wantIn("why it paused", goal.PausedBecause, "No progress")
	rig.Equal(s.Rig, "rounds", goal.Round, 3)
	var alert string
	for frame := range app.Pushes() {
		if frame.App.Alert != nil {
			alert = frame.App.Alert.Body
			break
		}
	}
	s.wantIn("the first alert", alert, "has stopped short of the goal")
	app.Close()

	th = s.thread(thread.ModeFull)
	th.Send(`/goal --check false --rounds 4 ` + s.prompt(step{Shell: "echo more >> log"}, done))
	rig.Equal(s.Rig, "why one that changes files paused", goalAtRest(th).PausedBecause, "Round 4 was its last.")
	rig.Call(s.Rig, api.GoalEdit, api.GoalParams{Thread: th.ID, Terms: thread.GoalTerms{Check: "true", Rounds: 4}})
	s.resume(th)
	rig.Equal(s.Rig, "the edited goal", new(goalAtRest(th)).Brief(), thread.GoalBrief{Status: thread.GoalMet, Round: 4})
}

func TestJudgeThatFailsNeverMeetsAGoal(t *testing.T) {
	s := start(t, stage.OnMessages)
	for _, answer := range []step{{Say: "Yes, it is met."}, {Say: `{"verdict": "met"}`}, {Fail: &model.Failure{Status: 400}}} {
		th := s.thread(thread.ModeFull)
		th.Send("/goal " + s.script(model.Script{Steps: []step{done}, Reviews: map[string]step{"Done.": answer}}))
		s.wantIn("why it paused", goalAtRest(th).PausedBecause, "The judge gave no verdict")
	}
}

func TestJudgeSeesTheWorkRedactedAndItsReasonGoesOn(t *testing.T) {
	s := start(t, stage.OnMessages)
	secret := "ghp_" + "R4nd0mT0k3nV4lu3F0rT3st1ngOnly9x8Y7z"
	s.WriteFiles(s.Project, files{"out.txt": "token " + secret})
	second := s.script(model.Script{Steps: []step{{Say: "Stuck."}}})
	goal := s.script(model.Script{
		Steps:   []step{{Say: "Found " + secret}},
		Reviews: map[string]step{"Found": {Say: `{"verdict": "unmet", "reason": "Do ` + second + `"}`}},
	})
	th := s.thread(thread.ModeFull)
	th.Send(`/goal --rounds 2 --judge --check "cat out.txt" ` + goal)
	rig.Equal(s.Rig, "why it paused", goalAtRest(th).PausedBecause, "Round 2 was its last.")
	rig.Equal(s.Rig, "what was said", th.View.Texts(thread.ItemAssistant)[1], "Stuck.")
	all := s.Model.Requests("")
	judged := all[slices.IndexFunc(all, func(r model.Request) bool { return r.Purpose == model.ForReview })]
	s.wantHeard(judged, "Found", true)
	s.wantHeard(judged, secret, false)
}

func TestUserComesBeforeAGoal(t *testing.T) {
	s := start(t, stage.OnMessages)
	th, gate := s.thread(thread.ModeFull), s.Model.NewGate()
	th.Send("/goal " + hangs + s.prompt(step{Say: "One" + gate.Here() + "."}))
	s.Reach(gate)
	th.Send(s.prompt(step{Say: "Queued."}))
	gate.Release()
	rig.Equal(s.Rig, "what was said before the check", th.Until("the check", goalJudging).Texts(thread.ItemAssistant), []string{"One.", "Queued."})

	th.Send(s.prompt(step{Say: "During the check."}))
	th.Until("the next check", func(v rig.View) bool { return goalJudging(v) && len(v.Turns) == 3 })
	th.Stop()
	rig.Equal(s.Rig, "why it paused", goalAtRest(th).PausedBecause, "The thread was stopped.")

	s.resume(th)
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Archived: new(true)})
	rig.Equal(s.Rig, "why it paused", goalAtRest(th).PausedBecause, "The thread was archived.")
	rig.Call(s.Rig, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Archived: new(false)})

	s.resume(th)
	rig.Equal(s.Rig, "the rewind's exit code", s.Run("rewind", th.ID, "--before-turn", "3").Code, 0)
	th = s.Watch(th.ID)
	rig.Equal(s.Rig, "why it paused", goalAtRest(th).PausedBecause, "The thread was rewound.")

	failing := s.prompt(step{Say: "Again.", Fail: &model.Failure{Status: 400, Times: 1}})
	th.Send("/goal --check 'true' " + failing)
	th.Finish(thread.TurnFailed)
	rig.Equal(s.Rig, "why it paused", goalAtRest(th).PausedBecause, "The turn failed.")
	rig.Call(s.Rig, api.ThreadRetry, th.Ref)
	th.Until("the retry to meet it", func(v rig.View) bool { return v.State.Goal.Status == thread.GoalMet })
}

func TestGoalSurvivesARestartAndAKill(t *testing.T) {
	s := start(t, stage.OnMessages)
	for name, end := range map[string]func(){"stop": s.Stop, "kill": s.Kill} {
		gate, second := s.Model.NewGate(), s.prompt(step{Shell: "touch made-" + name}, done)
		s.WriteFiles(s.Project, files{"hint": second})
		midTurn := s.thread(thread.ModeFull)
		midTurn.Send(`/goal --check "test -e made-` + name + ` || { cat hint; false; }" ` + s.prompt(step{Say: "Busy" + gate.Here()}))
		s.Reach(gate)
		midCheck := s.thread(thread.ModeFull)
		midCheck.Send(`/goal --check "test -e pass-` + name + ` || sleep 600" ` + s.prompt(done))
		midCheck.Until("the check", goalJudging)

		end()
		s.WriteFiles(s.Project, files{"pass-" + name: ""})
		s.Serve()
		for rounds, th := range map[int]*rig.Thread{2: s.Watch(midTurn.ID), 1: s.Watch(midCheck.ID)} {
			rig.Equal(s.Rig, "the goal after a "+name, new(goalAtRest(th)).Brief(), thread.GoalBrief{Status: thread.GoalMet, Round: rounds})
			rig.Equal(s.Rig, "turns", len(th.View.Turns), rounds)
		}
	}
}

func TestRunWaitsForAGoalThatNoAgentCanSet(t *testing.T) {
	s := start(t, stage.OnMessages)
	run := func(args ...string) rig.Output {
		return s.Run(append([]string{"run", "--backend", "native", "--model", s.model, "--mode", "full"}, args...)...)
	}
	th := s.thread(thread.ModeFull)
	out := run("--thread", th.ID, `/goal --rounds 2 --check "test $(wc -l < log) = 3" `+s.prompt(step{Shell: "echo x >> log"}, done))
	rig.Equal(s.Rig, "the exit code short of the goal", out.Code, 1)
	s.wantIn("stderr", out.Stderr, "Round 2 was its last")
	out = run("--thread", th.ID, "/goal resume")
	rig.Equal(s.Rig, "the outcome of resuming", []any{out.Code, out.Stdout}, []any{0, "Done.\n"})
	s.wantIn("stderr", out.Stderr, "The goal is met, in round 3")
	rig.Equal(s.Rig, "the exit code of clearing", run("--thread", th.ID, "/goal clear").Code, 0)

	th = s.thread(thread.ModeFull)
	reins, err := filepath.Abs(s.Command().Path)
	s.Must(err)
	view := th.Complete(s.prompt(step{Shell: reins + ` run "/goal Win --check true"`}, done))
	s.wantIn("what the agent is told", view.Calls()[0].Output, "cannot set or change a goal")
}

func TestAScheduleThatFallsDueDuringACheckWaitsForTheGoal(t *testing.T) {
	s := start(t, stage.OnMessages)
	s.Must(syscall.Mkfifo(filepath.Join(s.Home, "verdict"), 0o600))
	th := s.thread(thread.ModeFull)
	th.Send(`/goal --check "cat ~/verdict" ` + s.prompt(done))
	th.Until("the check", goalJudging)
	schedule := rig.Call(s.Rig, api.ScheduleSave, api.Schedule{
		Name: "Nightly", Prompt: s.prompt(step{Say: "On schedule."}), When: api.ScheduleTiming{Cron: "0 0 29 2 *", Zone: "UTC"},
		Project: th.View.Thread.Project, Thread: th.ID, Settings: s.settings(thread.ModePlan),
	})
	rig.Call(s.Rig, api.ScheduleRunNow, schedule)
	run := func() api.ScheduleRun { return rig.Only(s.Rig, "run", rig.Call(s.Rig, api.ScheduleRuns, schedule)) }
	for ctx := s.Context(); run().Outcome == api.RunPending && !strings.Contains(run().Note, "until its thread is free"); {
		s.Must(ctx.Err())
	}
	view := th.Load()
	s.Want("the check to go on, and the run to wait", goalJudging(view) && len(view.Turns) == 1 && run().Outcome == api.RunPending)

	s.WriteFiles(s.Home, files{"verdict": "passed"})
	view = th.FinishTurn(2, thread.TurnCompleted)
	rig.Equal(s.Rig, "the goal", view.State.Goal.Brief(), thread.GoalBrief{Status: thread.GoalMet, Round: 1})
	rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Done.", "On schedule."})
}
