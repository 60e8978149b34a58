package engine

import (
	"cmp"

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
func (s *session) settings() thread.Settings { return s.runner.settingsOn(s.options.Settings) }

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
			r.putTurn(r.turn)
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
