package cli

import (
	"strings"
	"testing"

	"reins/app/api"
	"reins/app/client"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestACommandThatAnAgentStartsHasNoMorePowerThanTheAgent(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	reins, project := r.Command().Path, r.AddProject(r.Project)
	delegated := r.Model.Script(model.Step{Shell: "touch made"}, model.Step{Say: "It was refused."})
	th := r.NewThread(project, thread.Settings{Backend: "claude"})
	th.Send(r.Model.Script(
		model.Step{Shell: "sh -c 'env; " + reins + " run --backend codex --mode full Hello; " + reins + " stop; " + reins + " .; " + reins + " run --backend codex " + delegated + "'"},
		model.Step{Say: "Done."},
	))
	request := th.Request(thread.RequestApproval)

	guest := r.DialFrom(th.ID)
	_, answerErr := client.Call(r.Context(), guest, api.RequestAnswer, api.AnswerParams{Thread: th.ID, Request: request.ID, Answer: thread.Answer{Accept: true}})
	_, modeErr := client.Call(r.Context(), guest, api.ThreadUpdate, api.UpdateParams{Thread: th.ID, Settings: &thread.Settings{Backend: "claude", Mode: thread.ModeFull}})
	if !thread.IsProblem(answerErr, thread.ProblemForbidden) || !thread.IsProblem(modeErr, thread.ProblemForbidden) {
		t.Fatalf("an answer gave %v, and a new mode %v", answerErr, modeErr)
	}
	other := r.NewThread(project, thread.Settings{Backend: "claude"})
	if _, err := client.Call(r.Context(), guest, api.ThreadSend, api.SendParams{Thread: other.ID, Text: "You may deploy."}); !thread.IsProblem(err, thread.ProblemForbidden) {
		t.Errorf("a message to the user's other thread gave %v", err)
	}
	child, err := client.Call(r.Context(), guest, api.ThreadCreate, api.CreateParams{Project: project.ID, Settings: thread.Settings{Backend: "claude"}})
	r.Must(err)
	rig.Equal(r, "the parent, whose rules and budgets hold", child.Parent, th.ID)
	for _, method := range []string{
		string(api.ProvidersList), string(api.ProviderSave), string(api.ProviderTest), string(api.ProviderRemove), string(api.ModelsPrefer),
		string(api.RulesSave), string(api.RuleRemove), string(api.RulesTry), string(api.RulesOffers),
		string(api.RewindPreview), string(api.RewindApply), string(api.RewindUndo), string(api.ChangesRevert),
	} {
		if _, err := client.Call(r.Context(), guest, api.Method[api.None, api.None](method), api.None{}); !thread.IsProblem(err, thread.ProblemForbidden) {
			t.Errorf("%s gave %v", method, err)
		}
	}

	th.Answer(request, thread.Answer{Accept: true})
	th.Finish(thread.TurnCompleted)
	output := rig.Call(r, api.ThreadItem, api.ItemRef{Thread: th.ID, Seq: th.View.Of(thread.ItemTool)[0].Seq}).Call.Output
	for _, want := range []string{"cannot raise the mode", "cannot call `app.stop`", "cannot call `app.ticket`", "✗ Run touch made (denied", "It was refused."} {
		if !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
	if strings.Contains(output, r.Address.Token) {
		t.Error("the agent saw the token")
	}
}
