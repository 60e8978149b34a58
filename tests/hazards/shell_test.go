package hazards

import (
	"strings"
	"testing"

	"reins/app/api"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func (s *scene) shell(th *rig.Thread, command string) {
	s.t.Helper()
	rig.Call(s.Rig, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: command})
}

// ended waits for the end of the call with that title.
func ended(th *rig.Thread, title string) (call thread.ToolCall) {
	th.Until("the end of "+title, func(v rig.View) bool {
		for _, call = range v.Calls() {
			if call.Title == title && call.Outcome != thread.OutcomeRunning {
				return true
			}
		}
		return false
	})
	return call
}

func (s *scene) runShell(th *rig.Thread, command string) thread.ToolCall {
	s.t.Helper()
	s.shell(th, command)
	return ended(th, command)
}

func TestUsersCommandIsShownAndToldToTheAgentOnce(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		th := s.thread(thread.ModePlan)
		call := s.runShell(th, `pwd; printf '\033[1m%s\033[0m%s\n' marzi pan >&2; exit 3`)
		rig.Equal(s.Rig, "output", call.Output, s.Project+"\n\x1b[1mmarzi\x1b[0mpan\n")
		s.Want("a failure with its code, decided by the user", call.Outcome == thread.OutcomeFailed && *call.ExitCode == 3 && call.DecidedBy == thread.ByUser)
		rig.Equal(s.Rig, "turns", len(s.wantAtRest(th, thread.StatusIdle).Turns), 0)
		rig.Equal(s.Rig, "requests to the model", s.Model.Requests(""), []model.Request{})

		s.Restart()
		th = s.Watch(th.ID)
		rig.Equal(s.Rig, "copies of the output in the context", copies(s.carryOn(th), "marzipan"), 1)
		gate := s.stream(th, "Still busy ")
		rig.Equal(s.Rig, "a command beside a turn", s.runShell(th, "echo qui''nce").Outcome, thread.OutcomeOK)
		gate.Release()
		th.Finish(thread.TurnCompleted)
		request := s.carryOn(th)
		rig.Equal(s.Rig, "copies of both outputs", []int{copies(request, "marzipan"), copies(request, "quince")}, []int{1, 1})
	})
}

func TestUsersCommandNeverHangsTheThread(t *testing.T) {
	s := newScene(t, claude)
	s.serve()
	th := s.thread(thread.ModeAsk)
	_, err := rig.Try(s.Rig, api.ThreadShell, api.ShellParams{Thread: th.ID, Command: " "})
	s.Want("an empty command to be refused", thread.IsProblem(err, thread.ProblemInvalid))
	rig.Equal(s.Rig, "a command that reads its input", s.runShell(th, "cat").Outcome, thread.OutcomeOK)
	s.Want("a command that would page", strings.Contains(s.runShell(th, "git -p log").Output, "Start the project"))
	rig.Equal(s.Rig, "bytes that are no text", s.runShell(th, `printf 'a\377b'`).Output, "a\uFFFDb")
	flood := s.runShell(th, "head -c 4000000 /dev/zero | tr '\\0' x; echo; echo end")
	s.Want("the end of a flood", strings.HasSuffix(flood.Output, "end\n") && len(flood.Output) < 1<<20)

	stubborn := s.newLifeline()
	command := stubborn.command() + " & echo begun; wait"
	s.shell(th, command)
	stubborn.waitForStart(1)
	th.Until("live output", func(v rig.View) bool { return v.Calls()[len(v.Calls())-1].Output == "begun\n" })
	rig.Call(s.Rig, api.TaskStop, api.TaskRef{Thread: th.ID, Task: rig.Only(s.Rig, "task", th.Load().State.Tasks).ID})
	rig.Equal(s.Rig, "a stopped command", ended(th, command).Outcome, thread.OutcomeInterrupted)
	stubborn.waitForEnd("after its task was stopped")
	s.wantAtRest(th, thread.StatusIdle)
}

func TestWhatTheUsersCommandLeavesRunningLivesAsLongAsTheServer(t *testing.T) {
	s := newScene(t, claude)
	s.serve()
	th, editor := s.thread(thread.ModeAsk), s.newLifeline()
	rig.Equal(s.Rig, "outcome", s.runShell(th, "("+editor.command()+" && exec "+editor.command()+") &").Outcome, thread.OutcomeOK)
	editor.waitForStart(1)
	editor.release()
	editor.waitForStart(1)
	s.Stop()
	editor.waitForEnd("after a quit")
}
