package codex

import (
	"cmp"
	"context"
	"time"

	"reins/thread"
)

// completionGrace is how long turn/completed may lag behind the status that says the turn is over.
const completionGrace = 2 * time.Second

// agent is one Codex thread: the session's own or a subagent's.
type agent struct {
	id, model string
	// call is the call that a subagent works for now, and parentKey that of the last such call.
	call      *call
	parentKey string

	running bool
	// turnID is that of the running turn, and endedID that of the one before.
	turnID, endedID string
	// turnLife ends with the turn, and with it the turn's questions to the host.
	turnLife    context.Context
	endTurnLife context.CancelFunc
	stopping    bool
	// killing counts the interrupts under way, and result is the turn's end that waits for them.
	killing int
	result  *turn
	// overdue ends a turn whose turn/completed does not come.
	overdue *time.Timer
	failure turnError
	// outages counts the waits for the network since the model last answered.
	outages int
	total   tokens
	// answer is the last message of the turn.
	answer string

	// texts and calls are the open items, by Codex's id.
	texts map[string]*text
	calls map[string]*call
	// missed are the calls that ended with no item. One may yet come, from a script that outlives its step or in a race with a stop.
	missed map[string]*call
}

func (s *session) newAgent(id string) *agent {
	a := &agent{id: id, texts: map[string]*text{}, calls: map[string]*call{}, missed: map[string]*call{}}
	a.turnLife, a.endTurnLife = context.WithCancel(s.life)
	return a
}

// agent finds the agent of a thread. Codex does not announce subagents, so any other id is one.
func (s *session) agent(threadID string) *agent {
	if threadID == s.root.id || threadID == "" || s.root.id == "" {
		return s.root
	}
	if s.subagents[threadID] == nil {
		s.subagents[threadID] = s.newAgent(threadID)
	}
	return s.subagents[threadID]
}

func (s *session) turnOf(a *agent) (id string, running bool) {
	s.locked(func() { id, running = a.turnID, a.running })
	return id, running
}

func (s *session) startTurn(a *agent, id string) {
	if a.running && a.turnID == id {
		return
	}
	s.endTurn(a, turn{})
	a.running, a.turnID, a.stopping, a.failure, a.answer, a.outages = true, id, false, turnError{}, "", 0
	if a != s.root {
		s.startSubagent(a)
		return
	}
	s.emit(thread.TurnStarted{})
	s.showNotices()
	if s.nextTurn != nil {
		close(s.nextTurn)
		s.nextTurn = nil
	}
}

// completeTurn takes any id to mean the running turn, except that of the turn before.
func (s *session) completeTurn(a *agent, result turn) {
	if result.ID != "" && result.ID == a.endedID {
		return
	}
	if a == s.root && s.nextTurn != nil { // It failed before it was announced.
		s.startTurn(a, result.ID)
	}
	if a.running && a.killing > 0 {
		a.result = &result
		return
	}
	s.endTurn(a, result)
}

func (s *session) changeStatus(a *agent, status string) {
	a.stopWaiting()
	if !a.running || status != "idle" && status != "systemError" && status != "notLoaded" {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(completionGrace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if a.overdue != timer {
			return
		}
		result := turn{Error: a.failure}
		if a.stopping {
			result.Status = "interrupted"
		} else if status == "systemError" {
			result.Status = "failed"
		}
		s.endTurn(a, result)
	})
	a.overdue = timer
}

func (a *agent) stopWaiting() {
	if a.overdue != nil {
		a.overdue.Stop()
		a.overdue = nil
	}
}

func (s *session) endTurn(a *agent, result turn) {
	if !a.running {
		return
	}
	result = *cmp.Or(a.result, &result)
	a.running, a.endedID, a.result = false, a.turnID, nil
	a.stopWaiting()
	a.endTurnLife()
	a.turnLife, a.endTurnLife = context.WithCancel(s.life)
	ended := thread.TurnEnded{Status: result.status()}
	if ended.Status == thread.TurnFailed {
		result.Error.Message = cmp.Or(result.Error.Message, a.failure.Message)
		ended.Problem = result.Error.problem(s.signIn)
	}
	s.closeTexts(a)
	s.closeCalls(a, ended.Status)
	if a != s.root {
		s.endSubagent(a, ended)
		return
	}
	if s.plan != "" && ended.Status == thread.TurnCompleted {
		s.emit(thread.ReplyWanted{Key: s.plan})
	}
	s.plan = ""
	s.emit(ended)
}

// save gives out the handle. Codex writes a thread to disk with its first message, and cannot resume it before.
func (s *session) save() {
	if !s.saved {
		s.saved = true
		s.emit(thread.SessionSaved{Handle: s.root.id})
	}
}
