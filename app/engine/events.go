package engine

import (
	"cmp"
	"log/slog"

	"reins/store"
	"reins/thread"
)

// Emit implements backends.Host.
func (s *session) Emit(event thread.Event) {
	s.do(func(r *runner) {
		switch event := event.(type) {
		case thread.TextAdded:
			r.retried()
			r.appendText(s.seqs[event.Key], event.Text)
		case thread.ItemChanged:
			r.retried()
			s.putItem(event.Key, event.ParentKey, event.Item)
		case thread.ItemDropped:
			if seq := s.seqs[event.Key]; seq != 0 {
				delete(s.seqs, event.Key)
				r.dropItem(seq)
			}
		case thread.RawKnown:
			r.keepRaw(s.seqs[event.Key], event.Raw)
		case thread.ReplyWanted:
			r.wantReply(s.seqs[event.Key])
		case thread.TurnStarted:
			if s.working = true; r.run == nil {
				resumeAt := r.state.ResumeAt
				r.openTurn(thread.Turn{Number: r.turn.Number + 1}, s.settings())
				r.run.resumeAt = resumeAt
				for _, hook := range r.config.OwnTurn {
					hook(r.id, r.turn)
				}
			}
		case thread.TurnEnded:
			s.working = false
			r.turnEnded(event)
		case thread.SessionSaved:
			if s.handle = event.Handle; !s.fresh {
				r.keep(s.name(), func(kept *store.Session) { kept.Handle = event.Handle })
			}
		case thread.SessionEnded:
			r.sessionEnded(event.Problem)
		case thread.TasksChanged:
			s.tasks = event.Tasks
			r.listTasks()
		case thread.PlanModeEntered:
			r.thread.Settings.Mode = thread.ModePlan
		default:
			r.applyToState(event)
		}
	})
}

// settings are those of a turn that the harness begins itself, though the user may have picked another agent for the next message.
func (s *session) settings() thread.Settings {
	settings := s.runner.thread.Settings
	if settings.Backend != s.name() {
		settings.Backend, settings.Model, settings.Effort, settings.Profile = s.name(), s.options.Settings.Model, s.options.Settings.Effort, s.options.Settings.Profile
	}
	return settings
}

func (r *runner) applyToState(event thread.Event) {
	switch event := event.(type) {
	case thread.AccountKnown:
		if before := r.state.Account; before != nil && *before != event.Account {
			r.notice("Another account pays from here on (" + event.Account.Label + "; before: " + before.Label + ").")
		}
		r.state.Account = &event.Account
		r.keep(r.session.name(), func(kept *store.Session) { kept.Account = &event.Account })
	case thread.ChecklistChanged:
		r.state.Checklist = event.Steps
	case thread.UsageAdded:
		r.state.Usage.Add(event.Usage)
		r.turn.Spend(now(), event.Model, event.Usage)
		defer r.spent(event.Usage, *cmp.Or(event.Foretold, &thread.Usage{}), event.Foretold == nil)
		if r.run != nil {
			r.turnChanged()
		} else if r.turn.Number > 0 {
			r.publishTurn()
		}
	case thread.StepTaken:
		r.spent(event.Usage, thread.Usage{}, true)
		return
	case thread.ContextChanged:
		r.state.Context = thread.ContextFill{Used: event.Context.Used, Window: cmp.Or(event.Context.Window, r.state.Context.Window)}
	case thread.LimitsChanged:
		r.state.Limits = event.Limits
		r.changes.batch.Limits = &thread.Limits{Backend: r.session.name(), Account: *cmp.Or(r.state.Account, &thread.Account{}), At: now(), Windows: event.Limits}
	case thread.Retrying:
		if r.run != nil {
			r.state.Retry = &event.Retry
		}
	default:
		return
	}
	r.stateChanged()
}

func (r *runner) retried() {
	if r.state.Retry != nil {
		r.state.Retry = nil
		r.stateChanged()
	}
}

func (r *runner) turnEnded(event thread.TurnEnded) {
	// While a message departs, the turn that ends is an earlier one of the harness's own.
	if r.run == nil || r.run.departing {
		return
	}
	if event.Problem != nil {
		if r.config.Explain(event.Problem, r.state.Limits); event.Problem.Code == thread.ProblemPoisoned && r.repair(event.Problem) {
			return
		}
	}
	// A harness reads its credentials at start, so only a new process sees a sign-in.
	if event.Problem != nil && event.Problem.Code == thread.ProblemSignedOut && len(r.session.tasks) == 0 {
		r.dropSession()
	}
	r.run.forgotten, r.run.mark = event.Forgotten, event.Mark
	r.endTurn(event.Status, event.Problem)
}

func (r *runner) sessionEnded(problem *thread.Problem) {
	if r.session.Session == nil {
		r.session.ended = problem
		return
	}
	hadTasks := len(r.session.tasks) > 0
	r.dropSession()
	if r.run != nil {
		r.endTurn(thread.TurnFailed, problem)
	} else if hadTasks {
		r.addItem(thread.Item{Kind: thread.ItemError, Problem: problem})
	}
}

// putItem adds or replaces the item with that key, keeping what the engine owns, and returns its Seq.
func (s *session) putItem(key, parentKey string, item thread.Item) int64 {
	r := s.runner
	shorten(&item)
	if item.Call != nil {
		s.options.Adopt(item.Call)
		item.Call.Outcome = cmp.Or(item.Call.Outcome, thread.OutcomeRunning)
		if item.Call.Outcome != thread.OutcomeRunning && s.decisions[key].answer.Accept {
			delete(s.decisions, key)
		}
	}
	seq := s.seqs[key]
	if seq == 0 {
		s.seqs[key] = r.addAgentItem(item, s.seqs[parentKey])
		return s.seqs[key]
	}
	before, err := r.item(seq)
	if err != nil {
		slog.Error("update an item", "thread", r.id, "error", err)
		return seq
	}
	item.Seq, item.Turn, item.Parent, item.At, item.Pinned = seq, before.Turn, before.Parent, before.At, before.Pinned
	item.Timing = before.Timing
	item.Folds = before.Folds && Folds(item.Kind)
	item.Streaming = item.Streaming && (before.Streaming || r.run != nil)
	if item.Call != nil && before.Call != nil {
		keepDecision(item.Call, *before.Call)
		item.Raw = cmp.Or(item.Raw, before.Raw)
		if before.Open() && !item.Open() {
			r.countCall(item)
		}
		item.Folds = item.Folds && (item.Call.Paid == "" || item.Attachments == nil) // What was paid for stays in view.
	}
	r.putItem(item)
	return seq
}

// Folds reports whether the agent's items of that kind are hidden in a finished turn.
func Folds(kind thread.ItemKind) bool {
	return kind == thread.ItemAssistant || kind == thread.ItemReasoning || kind == thread.ItemTool || kind == thread.ItemRaw
}

func (r *runner) addAgentItem(item thread.Item, parent int64) int64 {
	item.Parent, item.Turn = parent, r.turn.Number
	if open := r.open[parent]; open != nil {
		item.Turn = open.Turn
	}
	item.Folds = r.run != nil && parent == 0 && Folds(item.Kind)
	if r.run != nil && isWork(item) {
		r.run.worked = true
	}
	if call := item.Call; call != nil {
		if !item.Open() {
			call.DecidedBy = cmp.Or(call.DecidedBy, thread.ByHarness)
			r.countCall(item)
		}
		if r.run != nil {
			r.run.activity = thread.Headline(call.Title, 120)
			r.turnChanged()
		}
	}
	return r.addItem(item)
}

// keepDecision carries what the engine knows of a call into the harness's new account of it.
func keepDecision(call *thread.ToolCall, before thread.ToolCall) {
	// A harness reports a call that we refused or cut short as one that failed.
	stopped := before.Outcome == thread.OutcomeDenied || before.Outcome == thread.OutcomeInterrupted
	if stopped && call.Outcome != thread.OutcomeOK {
		call.Outcome = before.Outcome
	}
	if call.DecidedBy == "" || before.Outcome == thread.OutcomeDenied {
		call.DecidedBy, call.Reason, call.Rule = before.DecidedBy, before.Reason, before.Rule
	}
	if call.Outcome != thread.OutcomeRunning {
		call.DecidedBy = cmp.Or(call.DecidedBy, thread.ByHarness)
	}
	call.Checkpoint, call.Delegate = before.Checkpoint, before.Delegate
	call.Output, call.DurationMs = cmp.Or(call.Output, before.Output), cmp.Or(call.DurationMs, before.DurationMs)
}
