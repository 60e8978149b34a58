package hazards

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

func TestPoorLinkLosesAndDoublesNothing(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		seed := rand.Uint64()
		s.t.Logf("seed %d", seed)
		var mu sync.Mutex
		random := rand.New(rand.NewPCG(seed, 0))
		// The link is cut at random, and once at each frame that holds one of these.
		cutAt := map[string]bool{}
		tab := s.openTab(s.thread(thread.ModeAsk), func(frame string) bool {
			mu.Lock()
			defer mu.Unlock()
			time.Sleep(time.Duration(random.IntN(3)) * time.Millisecond)
			for part := range cutAt {
				if strings.Contains(frame, part) {
					delete(cutAt, part)
					return false
				}
			}
			return random.IntN(25) > 0
		})

		reply := strings.Repeat("One word after another. ", 15) + "Done."
		var prompts []string
		for turn := 1; turn <= 4; turn++ {
			id := fmt.Sprint("message-", turn)
			mu.Lock()
			cutAt[`"id":"`+id+`","method"`], cutAt[`"id":"`+id+`","result"`] = true, true
			cutAt[fmt.Sprintf(`"message":%q,"settings":%s,"status":"completed"`, id, rig.JSON(s.settings(thread.ModeAsk)))] = true
			mu.Unlock()
			prompts = append(prompts, s.prompt(step{Shell: "cat notes.txt"}, step{Say: reply, PaceMs: 5}))
			tab.send(id, prompts[turn-1])
			tab.until(func(v rig.View) bool {
				for _, text := range v.Texts(thread.ItemAssistant) {
					s.Want("no gap or repeat in "+text, strings.HasPrefix(reply, text))
				}
				return v.LastTurn().Number == turn && !v.Busy()
			})
			tab.wantFresh()
		}

		rig.Equal(s.Rig, "messages", tab.view.Texts(thread.ItemUser), prompts)
		rig.Equal(s.Rig, "replies", tab.view.Texts(thread.ItemAssistant), []string{reply, reply, reply, reply})
		for _, prompt := range prompts {
			rig.Equal(s.Rig, "requests: one for each step", len(s.Model.Requests(prompt)), 2)
		}
		mu.Lock()
		defer mu.Unlock()
		rig.Equal(s.Rig, "cuts that were not made", cutAt, map[string]bool{})
	})
}

func TestStalledTabHoldsUpNoOtherAndCatchesUp(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		s.serve()
		th := s.thread(thread.ModeAsk)
		wake := make(chan struct{})
		tab := s.openTab(th, func(frame string) bool {
			if strings.Contains(frame, "Still") {
				<-wake
			}
			return true
		})
		gate := s.stream(th, "Still busy ")

		// Each change of the state carries the whole queue: in all, far more than the sockets and the server hold for a tab.
		queued := th.Send(strings.Repeat("<", 200_000))
		for range 16 {
			rig.Call(s.Rig, api.QueueResume, th.Ref)
		}
		rig.Call(s.Rig, api.QueueRemove, api.MessageRef{Thread: th.ID, Message: queued})
		gate.Release()
		s.carryOn(th)

		close(wake)
		tab.until(rig.Said("Carrying on."))
		tab.wantFresh()
		rig.Equal(s.Rig, "connections", tab.connections, 1)
		s.Want("a new snapshot in place of the backlog", tab.snapshots > 1)
	})
}
