package native

import (
	"os"
	"testing"
	"time"

	"reins/app/api"
	"reins/app/config"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

func TestCheckpointsOutliveACrashAndGoWithTheirThread(t *testing.T) {
	s := start(t, stage.OnMessages)
	th, gate := s.thread(thread.ModeFull), s.Model.NewGate()
	th.Send(s.prompt(step{Shell: "echo 1 > first"}, step{Gate: gate.Name, Say: "Never said."}))
	s.Reach(gate)
	s.Kill()
	s.Serve()
	th = s.Watch(th.ID)
	view := th.Until("the files of the turn that was cut", func(v rig.View) bool { return v.LastTurn().FilesTotal.Count == 1 })

	rig.Equal(s.Rig, "the exit code", s.Run("run", "--thread", th.ID, s.prompt(step{Shell: "rm first"}, done)).Code, 0)
	second := s.Watch(th.ID).View.LastTurn()
	rig.Equal(s.Rig, "the checkpoints when reins run has ended", second.Checkpoints,
		thread.TurnCheckpoints{Before: view.LastTurn().Checkpoints.After, After: view.LastTurn().Checkpoints.Before, Workspace: view.Thread.Workspace})

	rig.Call(s.Rig, api.ThreadDelete, th.Ref)
	for ctx, left := s.Context(), true; left; time.Sleep(10 * time.Millisecond) {
		entries, err := os.ReadDir(config.Home(s.ReinsHome).Checkpoints())
		s.Must(err)
		s.Must(ctx.Err())
		left = len(entries) > 0
	}
}
