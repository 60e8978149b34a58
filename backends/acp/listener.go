package acp

import (
	"context"
	"errors"

	"reins/backends"
	"reins/thread"
)

var errNoThread = errors.New("there is no thread to ask in")

// listener is the host of a session that has no thread. It keeps the last reply and refuses all else.
type listener struct {
	answer string
	ended  chan thread.TurnEnded
}

func (l *listener) Emit(event thread.Event) {
	switch event := event.(type) {
	case thread.ItemChanged:
		if event.Item.Kind == thread.ItemAssistant {
			l.answer = event.Item.Text
		}
	case thread.TurnEnded:
		l.ended <- event
	}
}

func (*listener) Decide(context.Context, backends.Proposal) (thread.Answer, error) {
	return thread.Answer{}, errNoThread
}

func (*listener) Ask(context.Context, string, []thread.Question) (thread.Answer, error) {
	return thread.Answer{}, errNoThread
}

func (*listener) ProposePlan(context.Context, string, string) (thread.Answer, error) {
	return thread.Answer{}, errNoThread
}

func (*listener) Keep(string, []byte) (thread.Attachment, error) {
	return thread.Attachment{}, errNoThread
}

func (*listener) Seq(string) int64 { return 0 }
