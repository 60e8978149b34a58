package native

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/tests/stage"
	"reins/thread"
)

// One script is played from start to end, with a kill at each kind of point in it. The model picks its
// step from the replies that it is sent, so a reply lost after its tool ran would run that tool again.
func TestAKillAtAnyPointLeavesAThreadThatContinues(t *testing.T) {
	onEach(t, append(slices.Clip(everyAPI), stage.OnText, stage.OnGemini), func(s *scene) {
		s.Serve()
		const think, made = "On with it.", "truncate -s 0 made"
		note := func(word string) string { return "echo " + word + " >> ran" }
		hang := func(word string) string { return note(word) + "; echo " + word + "; sleep 600" }
		waiting, thinking, saying, asking, summing := s.Model.NewGate(), s.Model.NewGate(), s.Model.NewGate(), s.Model.NewGate(), s.Model.NewGate()
		prompt := s.script(model.Script{Compaction: &step{Say: "So far " + summing.Here() + "so good."}, Steps: []step{
			{Gate: waiting.Name, Think: "Let me " + thinking.Here() + "think.", Shell: note("one")},
			{Think: think, Say: "Half " + saying.Here() + "way.", Shell: note("two")},
			{Think: think, Shell: hang("three")},
			{Think: think, Calls: []step{{Shell: note("four")}, {Read: "README.md"}, {Shell: hang("five")}, {Shell: note("never")}}},
			{Gate: asking.Name, Think: think, Shell: made},
			{Think: think, Read: "notes.txt", Usage: &model.Usage{Input: 195_000, Output: 10}},
			done,
		}})
		th := s.thread(thread.ModeFull)
		kill := func(held ...*model.Gate) {
			s.t.Helper()
			s.Kill()
			for _, gate := range held {
				gate.Release()
			}
			s.Serve()
			*th = *s.Watch(th.ID)
			view := th.Load()
			rig.Equal(s.Rig, "status after the kill", view.Thread.Status, thread.StatusInterrupted)
			s.Want("nothing left open", len(view.State.Requests) == 0 && !slices.ContainsFunc(view.Items, func(item thread.Item) bool { return item.Open() }))
			th.Send("Go on.")
		}
		printed := func(word string) func(rig.View) bool {
			return func(v rig.View) bool {
				return slices.ContainsFunc(v.Calls(), func(call thread.ToolCall) bool {
					return strings.Contains(call.Output, word+"\n") && call.Title == hang(word)
				})
			}
		}

		th.Send("The code word is marzipan. " + prompt)
		for _, gate := range []*model.Gate{waiting, thinking, saying} {
			s.Reach(gate)
			kill(gate)
		}
		for _, word := range []string{"three", "five"} {
			th.Until("the command to hang", printed(word))
			kill()
		}
		s.Reach(asking)
		s.wantHeard(s.heard(prompt), "# Project", true)
		th.Change(s.settings(thread.ModeAsk))
		asking.Release()
		th.Request(thread.RequestApproval)
		kill()
		s.Reach(summing)
		kill(summing)

		s.Want("the script's last reply", rig.Said(done.Say)(th.Finish(thread.TurnCompleted)))
		rig.Equal(s.Rig, "commands that ran", strings.Fields(s.ReadFile(s.Project, "ran")), []string{"one", "two", "three", "four", "five"})
		_, err := os.Stat(filepath.Join(s.Project, "made"))
		s.Want("the command that was never allowed not to run", os.IsNotExist(err))
		s.wantHeard(s.heard(prompt), "marzipan", true)
		s.wantHeard(s.heard(prompt), "So far so good.", true)
		view := th.Load()
		rig.Equal(s.Rig, "errors", len(view.Of(thread.ItemError)), 0)
		s.Want("no rebuilt session", len(view.Of(thread.ItemHandoff)) == 0)
	})
}

// Nothing holds this turn, so each kill lands wherever the harness has got to, such as between two writes.
func TestKillsOfARunningTurnRunNoToolTwice(t *testing.T) {
	onEach(t, everyAPI, func(s *scene) {
		s.Serve()
		var steps []step
		for n := range 40 {
			steps = append(steps, step{Think: "Next.", Say: "On with it.", Shell: fmt.Sprint("echo ", n, " >> ran"), Read: "notes.txt"})
		}
		// Only the last turn gets past the gate.
		end := s.Model.NewGate()
		th := s.thread(thread.ModeFull)
		th.Send(s.prompt(append(steps, step{Gate: end.Name, Say: done.Say})...))
		for changes := 1; changes < 20 && len(th.Load().Calls()) < len(steps); changes += 3 {
			left := changes
			th.Until("some changes", func(rig.View) bool { left--; return left < 0 })
			s.Kill()
			s.Serve()
			*th = *s.Watch(th.ID)
			th.Send("Go on.")
		}
		end.Release()
		th.Until("the script's last reply", rig.Said(done.Say))
		ran := strings.Fields(s.ReadFile(s.Project, "ran"))
		s.Want(fmt.Sprint("no command twice in ", ran), len(slices.Compact(slices.Sorted(slices.Values(ran)))) == len(ran))
		rig.Equal(s.Rig, "errors", len(th.Load().Of(thread.ItemError)), 0)
	})
}
