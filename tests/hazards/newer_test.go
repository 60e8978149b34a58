package hazards

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	"reins/app/api"
	"reins/tests/rig"
	"reins/thread"
)

var garbage = strings.Join([]string{
	"Update available! \x1b[1mRun npm install\x1b[0m", "", "\xff\xfe\x00", "null", "[1, 2]", `"text"`, "{}", `{"type":`,
	`{"type":7,"method":7}`, `{"id":999999,"result":{}}`, `{"type":"control_response"}`, `{"type":"control_request"}`, strings.Repeat("long ", 50_000),
}, "\n") + "\n"

// newer returns a tamper that adds garbage and a new field to the stream, new values wherever they fit, and new events to a reply.
func (s *scene) newer() func(Line) Passed {
	var first, inReply sync.Once
	return func(line Line) Passed {
		if !line.FromHarness {
			return untouched(line)
		}
		text := s.newValues.Replace(strings.Replace(line.Text, "{", `{"newField":{"deep":[1,null]},`, 1))
		first.Do(func() { text = garbage + text })
		if line.is(s.delta) {
			inReply.Do(func() { text += garbage + strings.Join(s.newEvents, "\n") + "\n" })
		}
		return Passed{Text: text}
	}
}

func TestTurnGoesOnWhateverANewerHarnessAdds(t *testing.T) {
	onEveryHarness(t, func(s *scene) {
		tap := s.launchRelayed()
		tap.set(s.newer())
		s.serve()
		th := s.thread(thread.ModeAsk)
		th.Send(s.prompt(step{Say: "Let me make it.", Shell: "echo made | tee made"}, done))
		th.Answer(th.Request(thread.RequestApproval), allow)
		th.Finish(thread.TurnCompleted)
		session := s.carryOn(th).Session
		rig.Equal(s.Rig, "lines about the new request: our refusal", len(tap.matching(regexp.MustCompile(`"new-request"`))), 1)

		s.Restart()
		th = s.Watch(th.ID)
		view := s.wantAtRest(th, thread.StatusIdle)
		rig.Equal(s.Rig, "replies", view.Texts(thread.ItemAssistant), []string{"Let me make it.", "Done.", "Carrying on."})
		call := rig.Only(s.Rig, "call", view.Calls())
		rig.Equal(s.Rig, "outcome and output", []string{string(call.Outcome), strings.TrimSpace(call.Output)}, []string{"ok", "made"})
		rig.Equal(s.Rig, "unknown items", len(view.Of(thread.ItemRaw)), 2)
		for _, listed := range view.Of(thread.ItemRaw) {
			item := rig.Call(s.Rig, api.ThreadItem, api.ItemRef{Thread: th.ID, Seq: listed.Seq})
			s.Want("the name and content of "+rig.JSON(item), strings.HasPrefix(item.Text, "hologram") && strings.Contains(item.Raw, "from-the-future"))
		}

		tap.set(s.newer())
		rig.Equal(s.Rig, "the resumed session", s.carryOn(th).Session, session)
	})
}
