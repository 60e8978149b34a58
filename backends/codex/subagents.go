package codex

import (
	"cmp"
	"fmt"
	"time"

	"reins/thread"
)

// delegating reports whether a call may be about to name the subagent that works for it.
func (s *session) delegating() bool {
	if s.root.delegating() {
		return true
	}
	for _, a := range s.subagents {
		if a.delegating() {
			return true
		}
	}
	return false
}

func (a *agent) delegating() bool {
	for _, c := range a.calls {
		if c.tool.Kind == thread.ToolAgent && c.withdraw == nil && !c.started() {
			return true
		}
	}
	return false
}

// changeDelegation ties a call to the subagent that it started or gave more work.
func (s *session) changeDelegation(a *agent, it item) {
	s.emit(thread.Heard{})
	c, threadID := a.calls[it.ID], it.AgentThreadID
	if len(it.ReceiverThreadIDs) > 0 {
		threadID = it.ReceiverThreadIDs[0]
	}
	if c == nil || c.started() || threadID == "" || it.Status == "inProgress" || it.Status == "failed" {
		return
	}
	subagent := s.agent(threadID)
	subagent.model = cmp.Or(it.Model, subagent.model)
	if subagent == s.root || subagent.call != nil { // The work joins what it is doing.
		s.finish(c, thread.OutcomeOK)
		return
	}
	s.assign(subagent, c)
	s.release()
}

// assign makes a subagent a task: the call that starts one returns to the model at once.
func (s *session) assign(subagent *agent, c *call) {
	c.subagent, c.startedAt = subagent, time.Now()
	subagent.call, subagent.parentKey = c, c.key
	s.addTask(c)
}

// release handles the held messages again.
func (s *session) release() {
	held := s.held
	s.held = nil
	for _, m := range held {
		s.route(m)
	}
}

// startSubagent gives a row to a subagent that Codex set to work with no call that we saw.
func (s *session) startSubagent(a *agent) {
	if a.call == nil {
		s.assign(a, s.newCall(s.root, a.id, thread.ToolCall{Kind: thread.ToolAgent, Name: "agent", Title: "Subagent"}))
	} else if a.call.stopped { // The user was quicker than its turn.
		go func() { _ = s.interrupt(s.life, a) }()
	}
}

func (s *session) endSubagent(a *agent, ended thread.TurnEnded) {
	c := a.call
	if c == nil {
		return
	}
	a.call, c.tool.Output = nil, a.answer
	switch ended.Status {
	case thread.TurnFailed:
		c.tool.Output = ended.Problem.Error()
		s.finish(c, thread.OutcomeFailed)
	case thread.TurnInterrupted:
		s.finish(c, thread.OutcomeInterrupted)
	default:
		if c.owner == s.root {
			s.mail.arrived = append(s.mail.arrived, fmt.Sprintf("Your subagent %q has finished. Its report, which is not from the user: %q", c.tool.Title, a.answer))
		}
		s.finish(c, thread.OutcomeOK)
	}
}
