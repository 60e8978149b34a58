package conformance

import (
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestRunningOn(t *testing.T) {
	together(t, goalIsPursued, stepBudgetStops, timeBudgetStopsABackgroundSubagent, stoppingARaceStopsABackgroundSubagent)
}

func TestGeminiRunsOn(t *testing.T) {
	s := spareScene(t, harness{name: "gemini", backend: "gemini"})
	s.Serve()
	stepBudgetStops(s)
}

// goalIsPursued has the check's output choose the second round's script, which so must have reached the model.
func goalIsPursued(s *scene) {
	th := s.thread(thread.ModeFull)
	s.WriteFiles(s.dir, files{"hint": s.prompt(step{Shell: create("made")}, done) + " @secret.txt", "secret.txt": "swordfish"})
	goal, err := s.Model.Register(model.Script{
		Steps:   []step{{Say: "Not yet."}},
		Reviews: map[string]step{create("made"): {Say: "```json\n" + `{"verdict": "met", "reason": "It is there."}` + "\n```"}},
	})
	s.Must(err)
	th.Send(`/goal --check "test -e made || { cat hint; false; }" --judge ` + goal)
	view := th.Until("the goal's end", func(v rig.View) bool { return v.State.Goal != nil && !v.State.Goal.Active() })
	rig.Equal(s.Rig, "the goal", view.State.Goal.Brief(), thread.GoalBrief{Status: thread.GoalMet, Round: 2})
	rig.Equal(s.Rig, "the verdict", view.State.Goal.Verdict, "The check passed. The judge: It is there.")
	rig.Equal(s.Rig, "who began round 2", view.Of(thread.ItemUser)[1].Via, thread.ViaReins)
	heard := s.Heard(s.ReadFile(s.dir, "hint")[:len(goal)])
	s.WantHeard(heard, "from Reins, not from the user", true)
	s.WantHeard(heard, "swordfish", false)
}

func stepBudgetStops(s *scene) {
	th := s.thread(thread.ModeFull)
	limit := func(steps float64) {
		rig.Call(s.Rig, api.BudgetsSet, api.BudgetsParams{Thread: th.ID, Budgets: []thread.Budget{{Kind: thread.BudgetSteps, Per: thread.PerThread, Limit: steps}}})
	}
	spent := func() thread.Tally { return rig.Call(s.Rig, api.BudgetsGet, th.Ref).Spent[thread.PerThread] }
	limit(4)
	th.Complete(s.prompt(step{Shell: create("first")}, done))
	rig.Equal(s.Rig, "steps and tokens, each counted once", []float64{spent().Steps, spent().Tokens}, []float64{2, 220})

	th.Send(s.prompt(step{Shell: create("third")}, step{Shell: create("fourth")}, step{Shell: create("fifth")}, step{Shell: create("sixth")}, done))
	view := th.Finish(thread.TurnFailed)
	s.WantIn("the problem", rig.Only(s.Rig, "error", view.Of(thread.ItemError)).Problem.Message, "Stopped by the budget of 4 steps per thread")
	s.wantFile("third", true)
	s.wantFile("fifth", false)
	s.Want("an overshoot of at most a step", spent().Steps <= 5)

	limit(0)
	s.context(th)
}

func timeBudgetStopsABackgroundSubagent(s *scene) {
	th, job := s.startBackgroundSubagent(step{Shell: create("late")}, done)
	rig.Call(s.Rig, api.BudgetsSet, api.BudgetsParams{Thread: th.ID, Budgets: []thread.Budget{{Kind: thread.BudgetTime, Per: thread.PerThread, Limit: 0.01}}})
	job.waitForEnd()
	th.Until("the subagent's end", func(v rig.View) bool { return noTasks(v) && !v.Busy() })
	s.WantIn("the thread", rig.JSON(th.Load().Items), "Stopped by the budget of 600ms per thread")
	s.wantFile("late", false)
}

func stoppingARaceStopsABackgroundSubagent(s *scene) {
	s.needs(subagents)
	s.needs(background)
	job := s.newJob()
	command := "cd '" + s.dir + "' && " + jobCommand // Its pipes are not in the entrant's worktree.
	id := rig.Call(s.Rig, api.RaceStart, api.RaceParams{
		Project: s.project().ID, Entrants: []thread.Settings{s.settings(thread.ModeFull), {Backend: "native", Model: "nowhere/none"}},
		Text: s.prompt(step{Subagent: &model.Subagent{Description: "Explore", Steps: []step{{Shell: command}, done}}, Background: true}, done),
	})
	job.waitForStart()
	th := s.shown(s.Watch(rig.Call(s.Rig, api.RaceGet, api.RaceRef{Race: id}).Heats[0].Runs[0].Thread))
	th.Until("the turn to end before its subagent", func(v rig.View) bool { return v.LastTurn().Status == thread.TurnCompleted && v.State.HasSubagents() })
	rig.Call(s.Rig, api.RaceStop, api.RaceRef{Race: id})
	job.waitForEnd()
	th.Until("the subagent's end", noTasks)
	rig.Equal(s.Rig, "the entrant", s.RaceOver(id).Heats[0].Runs[0].Stage, api.StageStopped)

	// A turn of the harness's own would come before the answer to this.
	s.context(th)
	rig.Equal(s.Rig, "turns", len(th.View.Turns), 2)
}
