package native

import (
	"context"
	"slices"

	"reins/backends"
	"reins/backends/native/guidance"
	"reins/backends/native/journal"
	"reins/backends/native/loop"
	"reins/backends/native/profiles"
	"reins/backends/native/tools"
	"reins/backends/redact"
	"reins/thread"
)

// turn is the loop's agent: it joins the conversation, the model, the tools and the host for one turn.
type turn struct {
	*session
	settings thread.Settings
	guide    *guidance.Guide
	// profile is that of the model in use.
	profile *profiles.Profile
	// serverTools and serverNotes are those of the MCP servers.
	serverTools []tools.Tool
	serverNotes []tools.Note
	tools       []tools.Tool
	// notices wait for the turn to start.
	notices []string
	// fallbacks are the models that are yet to be tried.
	fallbacks []string

	inbox *inbox
	// pending are the notes for the next step.
	pending []journal.Entry
	// desk is set while a call has changed the conversation's.
	desk *journal.Desk
	// unprompted means that a subagent's report began the turn.
	unprompted bool
	// answered means that the model has said or called something in this turn.
	answered bool
	// overflowed means that the model has just refused the context for its size.
	overflowed bool

	cancel context.CancelFunc
	ended  chan struct{}
}

// newTurn waits for the turn before to be gone, and settles the model.
func (s *session) newTurn(ctx context.Context, settings thread.Settings) (*turn, error) {
	if before := s.newest(); before != nil {
		select {
		case <-before.ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	s.setMode(settings.Mode)
	t := &turn{session: s, settings: settings, inbox: newInbox(), ended: make(chan struct{}), fallbacks: s.Providers.Fallbacks()}
	if err := t.take(ctx, settings.Model); err != nil {
		return nil, err
	}
	t.guide = guidance.Load(s.workspace.Place)
	s.workspace.Own.Reference = slices.Concat(t.guide.Reference, s.Extras.Readable(s.options.Project))
	return t, s.conversation.Mend()
}

func (s *session) learnKeys(key string) {
	if keys := s.guard.learn(append(s.Providers.Keys(s.options.Env), key)); keys != nil {
		s.workspace.Redactor = redact.New(keys...)
	}
}

// hear journals the message that begins the turn, so that it is not lost whatever happens next.
func (t *turn) hear(input backends.Input) error {
	input.Text = t.guide.Expand(input.Text)
	message, err := messageOf(input)
	if err != nil {
		return err
	}
	t.conversation.Unanswered = nil
	if err := t.conversation.Hear(t.untold(t.standingNotes(), t.conversation.Notes), message); err != nil {
		return err
	}
	t.host.Emit(thread.SessionSaved{Handle: t.conversation.Handle()})
	return nil
}

// equip gives the turn its tools, for which it may have to wait.
func (t *turn) equip(ctx context.Context) error {
	offer := t.servers.Offer(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	t.tellOnce(slices.Concat(t.guide.Notices, t.notices)...)
	for _, text := range offer.Notices {
		t.tellUser(text)
	}
	if t.serverTools = offer.Tools; len(offer.Tools) == 0 || len(t.profile.Equip(offer.Tools)) > 0 {
		t.serverNotes = offer.Notes
	}
	t.pending = t.untold(t.serverNotes, t.conversation.Notes)
	return t.setUp()
}

func (t *turn) work(ctx context.Context) error {
	if err := t.equip(ctx); err != nil {
		return err
	}
	err := loop.Run(ctx, t)
	if err == nil && !t.answered {
		t.tellUser("The model ended its turn without a reply.")
	}
	return err
}

// Finish implements loop.Agent.
func (t *turn) Finish() bool { return t.inbox.close(false) }

// end journals what the model has yet to hear, and says how the turn went.
func (t *turn) end(ctx context.Context, err error) thread.TurnEnded {
	t.inbox.close(true)
	if err == nil {
		return thread.TurnEnded{Status: thread.TurnCompleted}
	}
	ended := thread.TurnEnded{Status: thread.TurnInterrupted}
	if ctx.Err() != nil {
		t.Warn("The turn was stopped here. Do not go on with it unless the next message asks you to.")
	} else {
		ended = thread.TurnEnded{Status: thread.TurnFailed, Problem: t.problem(err)}
	}
	if err = t.conversation.Mend(); err == nil {
		_, err = t.Gather()
	}
	if err != nil && ended.Problem == nil { // A message that joined the turn may be missing.
		return thread.TurnEnded{Status: thread.TurnFailed, Problem: t.problem(err)}
	}
	return ended
}

func (t *turn) tellUser(text string) {
	t.host.Emit(thread.ItemChanged{Key: newKey(), Item: thread.Item{Kind: thread.ItemNotice, Text: text}})
}

// tellOnce gives those notices that the session has not given yet.
func (t *turn) tellOnce(texts ...string) {
	for _, text := range texts {
		if !t.noticed[text] {
			t.noticed[text] = true
			t.tellUser(text)
		}
	}
}

// ChangeDesk implements dialogue.Session.
func (t *turn) ChangeDesk(change func(*journal.Desk)) {
	t.desk = new(t.conversation.Desk)
	change(t.desk)
}

// PlanAccepted implements dialogue.Session.
func (t *turn) PlanAccepted(mode thread.Mode) { t.setMode(mode) }

// Spoken implements dialogue.Session.
func (t *turn) Spoken() <-chan struct{} { return t.inbox.arrival() }
