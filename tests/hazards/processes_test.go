package hazards

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"reins/tests/rig"
	"reins/thread"
)

// litterPerSession is how many children the littering MCP server leaves.
const litterPerSession = 3

func (s *scene) addLitteringServer() *lifeline {
	litter := s.newLifeline()
	s.addServer(s, litter.port, testdata("littering-server.mjs"), filepath.Join(s.Root, "started"))
	return litter
}

// startBystander starts a twin of the litter that belongs to another server, and returns the check that it was spared.
func (s *scene) startBystander() (wantSpared func()) {
	s.t.Helper()
	line := s.newLifeline()
	bystander := exec.Command(testdata("stubborn.sh"), line.port)
	bystander.Dir, bystander.Env = s.Project, append(slices.Clone(s.Env), "REINS_SERVER=another", "REINS_PROCESS=another")
	s.Must(bystander.Start())
	line.waitForStart(1)
	return func() {
		s.t.Helper()
		line.release()
		s.Want("the bystander to end by itself", bystander.Wait() == nil)
	}
}

func TestFiftySessionsLeaveNoProcess(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		litter, wantSpared := s.addLitteringServer(), s.startBystander()
		s.serve()
		var threads []*rig.Thread
		for range 10 {
			threads = append(threads, s.thread(thread.ModeAsk))
		}
		for range 5 {
			for _, th := range threads {
				th.Send(s.prompt(done))
			}
			litter.waitForStart(len(threads) * litterPerSession)
			// The others are closed wherever in their start or their turn they are.
			threads[0].Finish(thread.TurnCompleted)
			for _, th := range threads {
				s.archive(th)
			}
			litter.waitForEnd("after its session was closed")
		}
		wantSpared()
	})
}

func TestNoProcessOutlivesACrashAQuitOrAKill(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		litter, wantSpared := s.addLitteringServer(), s.startBystander()
		s.launchReal()
		s.serve()
		id := s.thread(thread.ModeFull).ID
		work := func(ownCommands int) {
			th := s.Watch(id)
			th.Send(s.prompt(step{Shell: litter.command(), Background: true}, step{Shell: litter.command()}, done))
			for range ownCommands {
				s.shell(th, litter.command())
			}
			litter.waitForStart(litterPerSession + 2 + ownCommands)
		}

		work(0)
		s.killHarness()
		litter.waitForEnd("after the harness was killed")
		s.Watch(id).FinishTurn(1, thread.TurnFailed)

		work(1)
		s.Stop()
		litter.waitForEnd("after a quit")

		s.serve()
		work(1)
		s.Kill()
		s.serve()
		litter.waitForEnd("after a kill and a relaunch")
		wantSpared()
	})
}
