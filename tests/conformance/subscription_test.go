package conformance

import (
	"testing"
	"time"

	"reins/backends/proc"
	"reins/tests/model"
	"reins/tests/rig"
	"reins/thread"
)

func TestClaudeReportsTheLimitsOfASubscription(t *testing.T) {
	t.Parallel()
	const token = "made-up-subscription"
	r := rig.New(t)
	// The proxy keeps on loopback whatever a signed-in harness would ask its maker.
	r.Env = append(proc.Unsetenv(r.Env, "ANTHROPIC_API_KEY"), "HTTPS_PROXY="+r.Model.URL, "NO_PROXY=127.0.0.1")
	r.WriteFiles(r.Home, files{".claude/.credentials.json": `{"claudeAiOauth": {"accessToken": "` + token + `", "expiresAt": 4000000000000,
		"scopes": ["user:inference", "user:profile"], "subscriptionType": "max"}}`})
	r.Serve()
	s := &scene{Rig: r, harness: harnesses[0], t: t, dir: r.Project}
	resets := time.Now().Add(2 * time.Hour).Unix() // The harness drops a window that ends implausibly late.
	marker := r.Model.Script(step{Say: "Done.", Limit: &model.Limit{UsedPercent: 42, ResetsAt: resets}})
	state := s.thread(thread.ModeAsk).Complete(marker).State
	rig.Equal(s.Rig, "the key that the model saw", r.Model.Requests(marker)[0].Key, token)
	rig.Equal(s.Rig, "who pays", state.Account.Label, "Max plan")
	rig.Equal(s.Rig, "limits", state.Limits, []thread.Limit{{Name: "5 hours", UsedPercent: 42, ResetsAt: resets * 1000}})
}
