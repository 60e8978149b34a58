package codex

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"reins/backends"
	"reins/backends/proc"
	"reins/thread"
)

const (
	unreadable = "Reins could not read this call, so it was not allowed."
	withdrawn  = "The call was withdrawn before it was allowed."
	// announceGrace bounds the wait for the output to catch up with a hook.
	announceGrace = 2 * time.Second
)

func (s *session) before(ctx context.Context, hook hookCall) string {
	if isBookkeeping(hook.Tool) {
		return ""
	}
	tool, script, ok := normalize(hook, proc.Getenv(s.place.Env, "HOME"))
	if !ok {
		return unreadable
	}
	s.catchUp(ctx, hook.ID)
	s.mu.Lock()
	defer s.mu.Unlock()
	a := s.agent(hook.ThreadID)
	c := a.commandWithPatch(hook, script)
	if c == nil {
		c = s.newCall(a, hook.ID, tool)
	}
	c.tool, c.script, c.request = tool, script, hook.Input
	return s.decide(ctx, c, "")
}

// catchUp waits until the output has been handled up to a call's hook. The hook comes by another
// road, and could otherwise overtake the text before it, or the end of the step before.
func (s *session) catchUp(ctx context.Context, id string) {
	var announced chan struct{}
	s.locked(func() { announced = s.announcement(id) })
	select {
	case <-announced:
	case <-ctx.Done():
	case <-time.After(announceGrace):
	}
}

func (s *session) announcement(id string) chan struct{} {
	if s.announced[id] == nil {
		s.announced[id] = make(chan struct{})
	}
	return s.announced[id]
}

// commandWithPatch finds the command that a patch came in. Codex lifts a
// patch out of a command and runs the hook again, under an id that nothing else has.
func (a *agent) commandWithPatch(hook hookCall, patch string) *call {
	for _, c := range a.calls {
		if hook.Tool == patchTool && c.withdraw == nil && !c.started() && c.script != patch && strings.Contains(c.script, patch) {
			return c
		}
	}
	return nil
}

// decide puts a call to the host, and returns why it must not run, or "". It lets go of s.mu while it waits.
func (s *session) decide(ctx context.Context, c *call, askBecause string) (refusal string) {
	if s.life.Err() != nil {
		return withdrawn
	}
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	defer context.AfterFunc(c.owner.turnLife, withdraw)()
	proposal := backends.Proposal{Key: c.key, ParentKey: c.parentKey, Call: c.snapshot(), AskBecause: askBecause}
	c.withdraw = withdraw
	answer, err := s.unlocked(func() (thread.Answer, error) {
		proposal.Own.Reference = backends.SkillFolders(filepath.Join(s.setup.home, "skills"), filepath.Join(s.setup.home, "plugins", "cache"),
			filepath.Join(proc.Getenv(s.place.Env, "HOME"), ".agents", "skills"))
		return s.host.Decide(ctx, proposal)
	})
	c.withdraw = nil
	switch {
	case err != nil || c.stopped || c.tool.Outcome != thread.OutcomeRunning:
		s.finish(c, thread.OutcomeInterrupted)
		return withdrawn
	case !answer.Accept:
		s.finish(c, thread.OutcomeDenied)
		return cmp.Or(strings.TrimSpace(answer.Reason), "The user did not allow this call.")
	}
	return ""
}

func (s *session) after(hook hookCall) {
	s.locked(func() {
		if c := s.agent(hook.ThreadID).calls[hook.ID]; c != nil {
			c.succeeded = true
		}
	})
}

// hookRan follows the PreToolUse hooks in the output: ours, and the user's, which may block a call too.
func (s *session) hookRan(a *agent, run hookRun, completed bool) {
	if run.EventName != "preToolUse" {
		return
	}
	id := run.callID()
	c := a.calls[id]
	switch {
	case run.Source == sessionFlags && !completed:
		select {
		case <-s.announcement(id):
		default:
			close(s.announcement(id))
		}
	case run.Source == sessionFlags:
		delete(s.announced, id)
		if c != nil && c.withdraw != nil && run.Status != "completed" {
			c.withdraw()
		}
	case c != nil && run.Status == "blocked":
		c.tool.DecidedBy, c.tool.Reason = thread.ByHarness, "One of your Codex hooks blocked it."
		for _, entry := range run.Entries {
			c.tool.Output += entry.Text
		}
		s.finish(c, thread.OutcomeDenied)
	}
}
