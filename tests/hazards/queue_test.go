package hazards

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

func TestQueueSurvivesEditsReloadsAndRestarts(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.stream(th, "Still busy ")
		var want []thread.Message
		for _, mode := range []thread.Mode{thread.ModePlan, thread.ModeFull, thread.ModeEdits} {
			text := s.prompt(step{Say: "In " + string(mode) + "."})
			id := th.SendWith(api.SendParams{Text: text, Settings: s.settings(mode)})
			want = append(want, thread.Message{ID: id, Text: text, Settings: *s.settings(mode)})
		}
		draft := want[1].Text
		want[1].Text = s.prompt(step{Say: "Edited."})
		rig.Call(s.Rig, api.QueueEdit, api.QueueEditParams{Thread: th.ID, Message: want[1].ID, Text: want[1].Text})

		other := s.thread(thread.ModeAsk)
		elsewhere := s.carryOn(other)
		rig.Equal(s.Rig, "the queue after a reload", th.Load().State.Queue, want)
		for _, end := range []func(){s.Kill, s.Stop} {
			end()
			s.serve()
			th = s.Watch(th.ID)
			rig.Equal(s.Rig, "the queue after a restart", th.View.State.Queue, want)
			s.Want("the queue to wait for the user", th.View.State.QueuePaused && !th.View.Busy())
		}

		rig.Call(s.Rig, api.QueueResume, th.Ref)
		view := th.FinishTurn(4, thread.TurnCompleted)
		rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Still busy ", "In plan.", "Edited.", "In edits."})
		for i, message := range want {
			turn, request := view.Turns[i+1], s.heardOnce(message.Text)
			rig.Equal(s.Rig, "the turn's message", thread.Message{ID: turn.Message, Text: view.Texts(thread.ItemUser)[i+1], Settings: turn.Settings}, message)
			rig.Equal(s.Rig, "whether the model plans", request.Planning(), message.Settings.Mode == thread.ModePlan)
			s.Want("the thread's own session, without the draft", request.Session != elsewhere.Session && !request.Has(draft))
		}
		rig.Equal(s.Rig, "the queue", view.State.Queue, nil)
		rig.Only(s.Rig, "message in the other thread", other.Load().Of(thread.ItemUser))
	})
}

func TestMessageSentAsTheTurnEndsArrivesOnce(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		s.serve()
		th := s.thread(thread.ModeAsk)
		var sent []string
		for _, steer := range []bool{false, true} {
			// The harness has ended its turn, and the server has yet to hear of it.
			ended, release := make(chan struct{}), make(chan struct{})
			hold, letGo := sync.OnceFunc(func() { close(ended); <-release }), sync.OnceFunc(func() { close(release) })
			first, second, last := s.prompt(done), s.prompt(done), s.prompt(done)
			var replied atomic.Bool
			tap.set(func(line Line) Passed {
				switch {
				case line.is(s.delta):
					replied.Store(true)
				case line.is(s.final, s.idle) && replied.Load():
					hold()
				case strings.Contains(line.Text, second):
					letGo()
				}
				return untouched(line)
			})
			th.Send(first)
			await(s, "the turn's end", ended)
			id := th.SendWith(api.SendParams{Text: second, Steer: steer})
			th.Send(last)
			if !steer {
				letGo()
			}
			view := th.Finish(thread.TurnCompleted)

			sent = append(sent, first, second, last)
			rig.Equal(s.Rig, "messages", view.Texts(thread.ItemUser), sent)
			s.Want("a turn of its own for a queued message", steer || view.Turns[1].Message == id)
			for _, prompt := range sent {
				s.heardOnce(prompt)
			}
		}
	})
}

func TestStopPausesTheQueueAndArchivingSendsNoMore(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.launchRelayed().set(dropping(s.interrupt))
		s.serve()
		th := s.thread(thread.ModeAsk)
		s.stream(th, "Still busy ")
		th.Send(s.prompt(done))
		th.Stop()
		view := th.Load()
		s.Want("a paused queue", view.State.QueuePaused && len(view.State.Queue) == 1)

		// This resumes the queue while the turn is still stopping.
		th.Send(s.prompt(step{Gate: s.Model.NewGate().Name, Say: "Never."}))
		s.archive(th)
		view = th.Load()
		s.Want("an archived thread that does not work", !view.Busy())
		rig.Equal(s.Rig, "messages sent or queued", len(view.Of(thread.ItemUser))+len(view.State.Queue), 3)
	})
}

func TestSteersThatFindNoTurnReturnToTheQueueInOrder(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		starting := s.newLifeline()
		s.launchWith("exec " + starting.command())
		s.serve()
		th := s.thread(thread.ModeAsk)
		first, queued, one, two := s.prompt(done), s.prompt(done), s.prompt(done), s.prompt(done)
		th.Send(first)
		starting.waitForStart(1)
		th.Send(queued)
		th.SendWith(api.SendParams{Text: one, Steer: true})
		th.SendWith(api.SendParams{Text: two, Steer: true})
		starting.release()
		view := th.Until("three queued messages", func(v rig.View) bool { return len(v.State.Queue) == 3 })
		s.Want("a paused queue after a failed turn", view.State.QueuePaused && view.LastTurn().Status == thread.TurnFailed)

		s.launchReal()
		s.retry(th)
		rig.Equal(s.Rig, "messages", th.Finish(thread.TurnCompleted).Texts(thread.ItemUser), []string{first, one, two, queued})
		for _, prompt := range []string{first, one, two, queued} {
			s.heardOnce(prompt)
		}
	})
}
