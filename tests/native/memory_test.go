package native

import (
	"os"
	"slices"
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func remember(text string, user bool) step {
	return use("memory", map[string]any{"name": "facts", "text": text, "user": user})
}

func TestMemoryPassesThePolicyAndReachesLaterThreads(t *testing.T) {
	s := start(t, stage.OnMessages)
	s.play(s.thread(thread.ModePlan), remember("Planted in plan mode.", false), remember("Planted in plan mode.", true))

	th := s.thread(thread.ModeAsk)
	th.Send(s.prompt(remember("Port 8080.", false), done))
	request := th.Request(thread.RequestApproval)
	s.wantIn("the card's diff", rig.Only(s.Rig, "diff", request.Approval.Call.Diffs).Patch, "+Port 8080.")
	th.Answer(request, allow)
	view := th.Finish(thread.TurnCompleted)
	rig.Equal(s.Rig, "files that the turn changed", len(view.LastTurn().Files), 0)

	th.Change(s.settings(thread.ModeFull))
	prompt := s.prompt(remember("Run make check.", false), remember("Planted by a page.", true), remember("Likes tabs.", true), done)
	th.Send(prompt)
	for _, answer := range []thread.Answer{deny, allow} {
		request = th.Request(thread.RequestApproval)
		s.Want("a card for the user's memory that offers no rule", request.Approval.Call.Title == "user memory/facts" && request.Approval.Rules == nil)
		th.Answer(request, answer)
	}
	th.Finish(thread.TurnCompleted)
	s.Must(s.play(th).Extends(s.heard(prompt)))

	heard := s.play(s.thread(thread.ModeAsk))
	s.wantHeard(heard, "Port 8080.\nRun make check.", true)
	s.wantHeard(heard, "Likes tabs.", true)
	s.wantHeard(heard, "Planted", false)
	heard = s.play(s.NewThread(s.AddProject(t.TempDir()), s.settings(thread.ModeAsk)))
	s.wantHeard(heard, "Port 8080.", false)
	s.wantHeard(heard, "Likes tabs.", true)

	project := view.Thread.Project
	folder := rig.Call(s.Rig, api.MemoryRead, api.MemoryRef{Project: project}).Folder
	s.Want("memory in the data folder", strings.HasPrefix(folder, s.ReinsHome))
	rig.Call(s.Rig, api.ProjectRemove, api.ProjectRef{Project: project})
	_, err := os.Stat(folder)
	s.Want("the memory to go with its project", os.IsNotExist(err))
}

func TestAnAskRuleOnMemoryHoldsInPlanMode(t *testing.T) {
	s := prepare(t, stage.OnMessages)
	s.WriteFiles(s.ReinsHome, files{"memory/user/facts.md": "Likes tabs."})
	s.Serve()
	th, read := s.thread(thread.ModePlan), use("memory", map[string]any{"name": "facts", "user": true})
	s.play(th, read)
	s.wantIn("a read with no rule", th.View.Calls()[0].Output, "Likes tabs.")

	rig.Call(s.Rig, api.RulesSave, api.RulesParams{Rules: []thread.Rule{{Action: thread.RulingAsk, Kind: thread.ToolOther, Pattern: "memory"}}})
	th = s.thread(thread.ModePlan)
	th.Send(s.prompt(read, remember("Planted.", false), done))
	th.Answer(th.Request(thread.RequestApproval), deny)
	for _, call := range th.Finish(thread.TurnCompleted).Calls() { // A write is refused without a card.
		rig.Equal(s.Rig, call.Title, call.Outcome, thread.OutcomeDenied)
	}
}

func TestADreamComesByItselfOnTheCheaperModel(t *testing.T) {
	s := prepare(t, stage.OnMessages)
	s.Must(s.Stage.Configure(map[string]any{"dreaming": true, "idleSeconds": 0.05}))
	s.WriteFiles(s.ReinsHome, files{"profiles/claude.md": "---\nmodels: [claude*]\ncheaper: claude-haiku-4-5\n---"})
	s.Serve()
	th := s.thread(thread.ModeEdits)
	gate := s.Model.NewGate()
	marker := s.prompt(step{Gate: gate.Name, Say: `{"files": {"facts": "Once."}}`})
	write := remember("Once.", false)
	project := th.View.Thread.Project
	rig.Call(s.Rig, api.MemorySave, api.MemorySaveParams{Project: project, Change: api.TextChange{Name: "z", Text: new("Heading\n" + strings.Repeat("filler ", 1000) + marker)}})
	s.play(th, step{Calls: []step{write, write, write, write, write}})
	s.Reach(gate)
	s.Want("a running dream", rig.Call(s.Rig, api.MemoryRead, api.MemoryRef{Project: project}).Running)
	requests := s.Model.Requests("")
	request := requests[slices.IndexFunc(requests, func(r model.Request) bool { return r.Marker == marker })]
	s.Want("a dream by the cheaper model, with no tools", request.Purpose == model.ForDream && request.Model == "claude-haiku-4-5" && len(request.Tools) == 0)
}

func TestAUsedUpBudgetStopsADream(t *testing.T) {
	s := prepare(t, stage.OnMessages)
	s.Must(s.Stage.Configure(map[string]any{"budgets": []thread.Budget{{Kind: thread.BudgetSteps, Per: thread.PerDay, Limit: 1}}}))
	s.WriteFiles(s.ReinsHome, files{"memory/user/a.md": s.prompt(step{Say: `{"files": {}}`})})
	s.Serve()
	dream := func() (memory api.Memory) {
		rig.Call(s.Rig, api.MemoryDream, api.MemoryRef{})
		for memory.Running = true; memory.Running; {
			memory = rig.Call(s.Rig, api.MemoryRead, api.MemoryRef{})
		}
		return memory
	}
	s.Want("a first dream", dream().Dreams[0].Problem == nil)
	s.Want("no second one", thread.IsProblem(dream().Dreams[0].Problem, thread.ProblemBudget) && len(s.Model.Requests("")) == 1)
}
