package acp

import (
	"cmp"
	"context"
	"time"

	sdk "github.com/coder/acp-go-sdk"

	"reins/backends/prices"
	"reins/thread"
)

// cancelAgainAfter paces the cancellations of a turn. An agent ignores one that comes before a prompt has got going.
const cancelAgainAfter = 250 * time.Millisecond

// turn is one prompt, and those that steer it or tell why a call was denied.
type turn struct {
	// ctx ends when the turn is stopped or over, and with it every question to the host.
	ctx  context.Context
	stop context.CancelFunc
	over chan struct{}
	mode thread.Mode
	// These are the session's as the turn began.
	prompted, planning bool
	lastKey            int
	// prompts counts those that have no answer yet.
	prompts int
	// command waits for the prompt that carries its background.
	command   []sdk.ContentBlock
	problem   *thread.Problem
	cancelled bool
	// limited is why we stopped an agent that meant to wait out a limit.
	limited *thread.Problem
	// foretold is the estimate of the steps since the last total.
	foretold thread.Usage
	// reply is the agent's last message.
	reply *text
	// reasons are those of denials that the agent has been told of.
	reasons map[string]bool
	// unanswered tells of a denial since which the agent has done nothing.
	unanswered string
}

func (t *turn) stopped() bool { return t.ctx.Err() != nil }

func (s *session) beginTurn(mode thread.Mode) *turn {
	t := &turn{mode: mode, prompted: s.prompted, planning: s.planning, lastKey: s.lastKey, over: make(chan struct{}), reasons: map[string]bool{}}
	t.ctx, t.stop = context.WithCancel(s.life)
	s.turn, s.status = t, 0
	s.emit(thread.TurnStarted{})
	s.emit(thread.AccountKnown{Account: s.preset.account(s.launch.Env, s.modelCalled(s.model))})
	return t
}

func (s *session) prompt(t *turn, content []sdk.ContentBlock) {
	t.prompts++
	if s.prompted = true; s.can.LoadSession || s.can.SessionCapabilities.Resume != nil {
		s.emit(thread.SessionSaved{Handle: handle{s.id, s.standard, s.planning}.String()})
	}
	go s.peer.process.Contain(func() {
		result, err := ask[promptResult](s.life, s.peer, sdk.AgentMethodSessionPrompt, sdk.PromptRequest{SessionId: sdk.SessionId(s.id), Prompt: content})
		if !thread.IsProblem(err, thread.ProblemCrashed) { // Else watch ends the session.
			s.locked(func() { s.promptEnded(t, result, err) })
		}
	})
}

func (s *session) promptEnded(t *turn, result promptResult, err error) {
	s.countUsage(t, result)
	t.problem, t.cancelled = cmp.Or(t.problem, s.promptProblem(result, err)), t.cancelled || result.StopReason == "cancelled"
	if t.prompts--; t.prompts > 0 {
		return
	}
	s.closeTexts()
	if !t.stopped() && t.problem == nil {
		s.proposePlan(t)
	}
	switch {
	case t.limited != nil:
		s.endTurn(thread.TurnEnded{Status: thread.TurnFailed, Problem: t.limited})
	case t.stopped() || t.cancelled:
		s.endTurn(thread.TurnEnded{Status: thread.TurnInterrupted})
	case t.problem != nil:
		s.endTurn(thread.TurnEnded{Status: thread.TurnFailed, Problem: t.problem})
	case t.command != nil:
		s.prompt(t, t.command)
		t.command = nil
	case len(s.unsent) > 0 || t.unanswered != "":
		if len(s.unsent) == 0 {
			s.say(t.unanswered)
		}
		t.unanswered = ""
		s.promptUnsent(t)
	default:
		s.endTurn(thread.TurnEnded{Status: thread.TurnCompleted})
	}
}

func (s *session) endTurn(end thread.TurnEnded) {
	t := s.turn
	if end.Forgotten = s.forgets && (t.stopped() || t.cancelled || t.problem != nil && t.lastKey == s.lastKey); end.Forgotten {
		s.prompted, s.planning = t.prompted, s.planning || t.planning
	}
	t.stop()
	close(t.over)
	s.turn = nil
	clear(s.calls)
	s.emit(end)
}

// countUsage leaves it to the plugin, if there is one, which reports every step.
func (s *session) countUsage(t *turn, result promptResult) {
	u := result.Usage
	if u == nil || s.plugged || u.InputTokens+u.OutputTokens == 0 {
		return
	}
	usage := thread.Usage{Input: u.InputTokens, CacheRead: u.CachedReadTokens, CacheWrite: u.CachedWriteTokens, Output: u.OutputTokens + u.ThoughtTokens}
	if s.cacheInInput {
		usage.Input -= usage.CacheRead
	}
	total := thread.UsageAdded{Model: s.model, Usage: prices.Estimate(s.vendor, s.model, usage)}
	if t.foretold != (thread.Usage{}) { // Else the prompt counts as one step.
		total.Foretold, t.foretold = new(t.foretold), thread.Usage{}
	}
	s.emit(total)
}

func (s *session) Interrupt(context.Context) error {
	s.locked(func() {
		if s.turn != nil {
			s.stopTurn(s.turn)
		}
	})
	return nil
}

func (s *session) stopTurn(t *turn) {
	t.stop()
	go func() {
		for {
			s.cancel()
			select {
			case <-t.over:
				return
			case <-s.life.Done():
				return
			case <-time.After(cancelAgainAfter):
			}
		}
	}()
}

// cancel fails only if the process is gone, which watch notices too.
func (s *session) cancel() {
	_ = s.peer.connection.SendNotification(s.life, sdk.AgentMethodSessionCancel, sdk.CancelNotification{SessionId: sdk.SessionId(s.id)})
}
