package engine

import (
	"cmp"
	"crypto/rand"
	"slices"

	"reins/store"
	"reins/thread"
)

const (
	retryNote = "An error cut short the work on the request below, which is repeated here. Carry on from where it stopped; do not redo what is done."
	// carryOn stands in for the message of a turn that the agent began itself.
	carryOn = "Carry on."
)

// Again says how a failed turn is to be tried again.
type Again struct {
	// Settings, unless they are zero, become the thread's.
	Settings thread.Settings
	// Rebuild discards the session in which it failed.
	Rebuild bool
}

// Retry runs the last turn's request again, if that turn failed.
func (e *Engine) Retry(id string, again Again) error {
	return e.with(id, func(r *runner) error { return r.retry(again) })
}

func (r *runner) checkFailed() error {
	if r.turn.Status != thread.TurnFailed {
		return thread.Problemf(thread.ProblemConflict, "There is nothing to retry: the last turn has not failed.")
	}
	if r.turn.OmittedAt != 0 {
		return thread.Problemf(thread.ProblemConflict, "The last turn has been undone, so it cannot be retried.").WithRemedy("Send its message again.")
	}
	return nil
}

func (r *runner) retry(again Again) error {
	settings := cmp.Or(again.Settings, r.thread.Settings)
	if err := cmp.Or(r.checkMoving(), r.checkFailed(), r.Check(settings), r.checkSwitch(settings.Backend)); err != nil {
		return err
	}
	if again.Rebuild && r.session != nil && r.session.occupied() {
		return r.session.stillNeeded("its context cannot be rebuilt")
	}
	page, err := r.page(store.ItemFilter{Turn: r.turn.Number})
	cut, cutErr := r.config.Store.CutSince(r.id, r.turn.Number)
	if err := cmp.Or(err, cutErr); err != nil {
		return err
	}
	prompt := thread.Item{Text: carryOn}
	if r.turn.Message != "" {
		if prompt, err = r.config.Store.FirstMessage(r.id, r.turn.Number); err != nil {
			return err
		}
	}
	message := thread.Message{ID: r.turn.Message, Text: prompt.Text, Attachments: prompt.Attachments, Settings: settings, Via: prompt.Via}
	if again.Rebuild {
		r.forgetSession(r.turn.Settings.Backend)
		if slices.ContainsFunc(page.Items, func(item thread.Item) bool { return item.Problem != nil && item.Problem.Code == thread.ProblemPoisoned }) {
			message.Attachments = slices.DeleteFunc(message.Attachments, isImage)
			message.Text = cmp.Or(message.Text, carryOn)
		}
	}
	r.userActed()
	r.thread.Archived = false
	// A turn is one agent's work, and undoing a cut puts aside only whole turns.
	if begun := slices.ContainsFunc(page.Items, isAgentsWork); prompt.Seq == 0 || cut || begun && settings.Backend != r.turn.Settings.Backend {
		message.ID = rand.Text()
		r.depart(message, r.openTurnWith(message), prompt.Seq != 0)
	} else {
		r.excuseErrors(page.Items)
		r.adopt(settings)
		r.openTurn(r.turn, settings)
		r.depart(message, prompt.Seq, begun)
	}
	r.resumeQueue()
	return nil
}

func isImage(attachment thread.Attachment) bool { return attachment.Image }

func isWork(item thread.Item) bool {
	return item.Kind == thread.ItemAssistant || item.Kind == thread.ItemTool || item.Kind == thread.ItemPlan
}

func isAgentsWork(item thread.Item) bool { return isWork(item) && (item.Call == nil || !item.Call.Own) }

func (r *runner) excuseErrors(items []thread.Item) {
	for _, item := range items {
		if item.Kind == thread.ItemError {
			item.Kind, item.Text, item.Problem, item.Folds = thread.ItemNotice, "Retried after: "+item.Problem.Message, nil, true
			r.putItem(item)
		}
	}
}

// repair discards a session whose history the provider refuses. If the fault lies
// before the running turn's message, it sends that again and reports true.
func (r *runner) repair(problem *thread.Problem) bool {
	s, sent := r.session, r.run.sent
	if s.occupied() {
		return false
	}
	r.forgetSession(s.name())
	if h := r.run.unconfirmed(); h != nil && h.marker != 0 { // No model has read the user's edit.
		r.keep(s.name(), func(kept *store.Session) { kept.Edit = h.sessions[s.name()].Edit })
	}
	if sent != nil { // Nothing may bring the session back.
		sent.handover, r.lastHandover = nil, nil
	}
	if sent == nil || sent.fresh || r.state.Stopping || slices.ContainsFunc(sent.message.Attachments, isImage) {
		return false
	}
	r.notice("Retried after: " + problem.Message)
	r.run.cancel()
	r.unstored[sent.message.ID] = sent.unstored
	r.depart(sent.message, sent.prompt, r.run.worked)
	return true
}
