package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"reins/app/engine"
	"reins/thread"
)

var completed = thread.TurnEnded{Status: thread.TurnCompleted}

func failed(s thread.Snapshot) bool { return s.Thread.Status == thread.StatusFailed }

func TestSecretAnswerToADetachedQuestionIsSentButNotStored(t *testing.T) {
	p := newPuppet(t)
	p.send("Sign in")
	p.expect("send", nil)
	questions := []thread.Question{{Text: "Who?"}, {Text: "Password?", Secret: true}}
	p.host.Emit(thread.ItemChanged{Key: "asked", Item: thread.Item{Kind: thread.ItemQuestion, Questions: questions}})
	p.host.Emit(thread.ReplyWanted{Key: "asked"})
	p.host.Emit(completed)
	request := p.until("the question", func(s thread.Snapshot) bool { return len(s.State.Requests) == 1 }).State.Requests[0]
	p.must(p.engine.Answer(id, request.ID, thread.Answer{Accept: true, Answers: [][]string{{"root"}, {"marzipan"}}}, thread.ByUser))

	input := p.expect("send", nil)
	if want := "Who?\nroot\n\nPassword?\n(hidden)"; input.Text != want || !strings.Contains(input.Background, "Password?\nmarzipan") {
		t.Errorf("sent %+v, want the text %q and the secret in the background", input, want)
	}
	stored := p.until("the second turn", func(s thread.Snapshot) bool { return len(s.Page.Turns) == 2 })
	if strings.Contains(fmt.Sprint(stored), "marzipan") {
		t.Errorf("the secret is stored: %+v", stored)
	}
}

func TestBriefingThatTheHarnessRefusedIsGivenAgain(t *testing.T) {
	p := newPuppet(t)
	p.send("Remember marzipan")
	p.expect("send", nil)
	p.host.Emit(thread.ItemChanged{Key: "reply", Item: thread.Item{Kind: thread.ItemAssistant, Text: "I will."}})
	p.host.Emit(completed)
	p.host.Emit(thread.SessionEnded{Problem: thread.Problemf(thread.ProblemCrashed, "Gone.")})

	p.send("What was it?")
	p.expect("send", thread.Problemf(thread.ProblemModel, "No such model."))
	p.until("the failure", failed)
	p.must(p.engine.Retry(id, engine.Again{}))
	if input := p.expect("send", nil); strings.Count(input.Background, "marzipan") != 1 || strings.Contains(input.Background, "What was it?") {
		t.Errorf("the background is %q, want the earlier turn, once, and not this one", input.Background)
	}
}

func TestStopReachesATurnThatTheHarnessBeganWhileAMessageDeparts(t *testing.T) {
	p := newPuppet(t)
	p.send("First")
	p.expect("send", nil)
	p.host.Emit(completed)

	p.departing = func() {
		p.host.Emit(thread.TurnStarted{})
		if err := p.engine.Stop(id); err != nil {
			t.Error(err)
		}
	}
	p.send("Second")
	p.expect("send", nil)
	p.expect("interrupt", nil)
}

func TestHarnessThatDiesAsItOpensFailsTheTurnAndIsReplaced(t *testing.T) {
	p := newPuppet(t)
	p.opening = func() { p.host.Emit(thread.SessionEnded{Problem: thread.Problemf(thread.ProblemCrashed, "Gone.")}) }
	p.send("Hello")
	items := p.until("the failure", failed).Page.Items
	if problem := items[len(items)-1].Problem; problem == nil || problem.Message != "Gone." {
		t.Errorf("the problem is %v, want the harness's", problem)
	}
	p.opening = func() {}
	p.must(p.engine.Retry(id, engine.Again{}))
	p.expect("send", nil)
}
