package core

import (
	"reins/app/api"
	"reins/thread"
)

var waitsFor = map[thread.RequestKind]string{
	thread.RequestApproval: "needs your approval",
	thread.RequestQuestion: "has a question",
	thread.RequestPlan:     "has a plan for you",
}

func (c *Core) alert(t thread.Thread) {
	if c.delegates.Quiet(t) || t.Status != thread.StatusWaiting && c.Races.Racing(t) { // A race alerts once for all.
		return
	}
	who, what := c.label(t.Settings.Backend), "has finished"
	if turn, err := c.Store.LastTurn(t.ID); err == nil && turn.Number > 0 { // Another agent may have been picked since.
		who = c.label(turn.Settings.Backend)
	}
	switch t.Status {
	case thread.StatusWaiting:
		what = waitsFor[t.WaitingFor]
	case thread.StatusFailed:
		what = "has failed"
	}
	if ending := c.endingOf(t); ending != "" && t.Status != thread.StatusWaiting {
		what = ending
	}
	c.Hub.Alert(api.Alert{Thread: t.ID, Title: t.Title, Body: who + " " + what + "."})
}

// endingOf words the alert of a thread that a budget or its goal has brought to rest, or returns "".
func (c *Core) endingOf(t thread.Thread) string {
	if t.OverBudget {
		return "was stopped by a budget"
	}
	if last, _ := c.Store.LastItem(t.ID); t.Goal.Status == "" || t.Status == thread.StatusFailed || last.Kind != thread.ItemNotice { // A goal ends with a notice.
		return ""
	}
	return map[thread.GoalStatus]string{thread.GoalMet: "has met the goal", thread.GoalPaused: "has stopped short of the goal"}[t.Goal.Status]
}
