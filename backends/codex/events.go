package codex

import (
	"cmp"
	"strings"

	"reins/thread"
)

// handle takes one request or notification from the server.
func (s *session) handle(m message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.route(m)
	if len(s.held) > 0 && !s.delegating() {
		s.release()
	}
}

func (s *session) route(m message) {
	n := decode[notification](m.Params)
	switch m.Method {
	case "account/rateLimits/updated":
		s.updateLimits(n.RateLimits)
	case "serverRequest/resolved":
		if withdraw := s.requests[string(n.RequestID)]; withdraw != nil {
			withdraw()
		}
	case "warning":
		s.notice(n.Message)
	case "mcpServer/startupStatus/updated":
		s.notice(decode[string](n.Error))
	default:
		switch a := s.agent(n.ThreadID); {
		case a != s.root && a.call == nil && s.delegating():
			s.held = append(s.held, m)
		case m.ID != nil:
			s.serve(a, m)
		default:
			s.notify(a, m.Method, n)
		}
	}
}

func (s *session) notify(a *agent, method string, n notification) {
	switch method {
	case "item/agentMessage/delta":
		s.addText(a, n.ItemID, thread.ItemAssistant, n.Delta)
	case "item/plan/delta":
		s.addText(a, n.ItemID, thread.ItemPlan, n.Delta)
	case "item/reasoning/summaryTextDelta", "item/reasoning/textDelta":
		s.addText(a, n.ItemID, thread.ItemReasoning, n.Delta)
	case "item/reasoning/summaryPartAdded":
		if n.SummaryIndex > 0 {
			s.addText(a, n.ItemID, thread.ItemReasoning, paragraph)
		}
	case "item/commandExecution/outputDelta":
		s.addOutput(a.calls[n.ItemID], n.Delta)
	case "item/commandExecution/terminalInteraction":
		if c := a.calls[n.ItemID]; c != nil {
			c.awaited = true
		}
		s.emit(thread.Heard{})
	case "item/started", "item/completed":
		s.changeItem(a, n.Item, method == "item/completed")
	case "hook/started", "hook/completed":
		s.hookRan(a, n.Run, method == "hook/completed")
	case "turn/started":
		s.startTurn(a, n.Turn.ID)
	case "turn/completed":
		s.completeTurn(a, n.Turn)
	case "thread/status/changed":
		s.changeStatus(a, decode[struct{ Type string }](n.Status).Type)
	case "thread/tokenUsage/updated":
		s.addUsage(a, n.TokenUsage)
		s.endStep(a)
	case "turn/plan/updated":
		s.changeChecklist(a, n)
	case "model/rerouted":
		a.model = cmp.Or(n.ToModel, a.model)
		s.notice("Codex switched to the model " + a.model + ".")
	case "error":
		s.modelFailed(a, decode[turnError](n.Error), n.WillRetry)
	default:
		if a.running && strings.HasPrefix(method, "item/") {
			s.emit(thread.Heard{})
		}
	}
}

func (s *session) changeChecklist(a *agent, n notification) {
	if a == s.root && n.Plan != nil {
		s.emit(thread.ChecklistChanged{Steps: n.checklist()})
	}
}

func (n notification) checklist() (steps []thread.ChecklistStep) {
	statuses := map[string]thread.StepStatus{"inProgress": thread.StepActive, "in_progress": thread.StepActive, "completed": thread.StepDone}
	for _, step := range n.Plan {
		steps = append(steps, thread.ChecklistStep{Text: step.Step, Status: cmp.Or(statuses[step.Status], thread.StepPending)})
	}
	return steps
}

// notice shows a text once per session, in the running turn or the next.
func (s *session) notice(text string) {
	if text != "" && !s.noticed[text] {
		s.noticed[text] = true
		s.notices = append(s.notices, text)
		s.showNotices()
	}
}

func (s *session) showNotices() {
	if !s.root.running {
		return
	}
	for _, text := range s.notices {
		s.show(s.root, s.newKey(), thread.Item{Kind: thread.ItemNotice, Text: text})
	}
	s.notices = nil
}

func (s *session) show(a *agent, key string, item thread.Item) {
	s.emit(thread.ItemChanged{Key: key, ParentKey: a.parentKey, Item: item})
}
