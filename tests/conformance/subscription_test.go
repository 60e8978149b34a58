package conformance

import (
	"testing"
	"time"

	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestClaudeReportsTheLimitsOfASubscription(t *testing.T) {
	const token = "made-up-subscription"
	s := alone(t, "claude")
	s.subscribe(token)
	s.Serve()
	resets := time.Now().Add(2 * time.Hour).Unix() // The harness drops a window that ends implausibly late.
	marker := s.Model.Script(step{Say: "Done.", Limit: &model.Limit{UsedPercent: 42, ResetsAt: resets}})
	state := s.thread(thread.ModeAsk).Complete(marker).State
	rig.Equal(s.Rig, "the key that the model saw", s.Model.Requests(marker)[0].Key, token)
	rig.Equal(s.Rig, "who pays", state.Account.Label, "Max plan")
	rig.Equal(s.Rig, "limits", state.Limits, []thread.Limit{{Name: "5 hours", UsedPercent: 42, ResetsAt: resets * 1000}})
}
