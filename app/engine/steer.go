package engine

import (
	"context"
	"slices"
	"strings"

	"reins/thread"
)

// sendNow puts a message ahead of the queue: into the running turn, or else at the start of the next.
// A slash command cannot join a turn, nor can a message for another agent.
func (r *runner) sendNow(message thread.Message) {
	switch {
	case r.still != nil && r.run == nil:
		r.putNext(message)
	case r.run == nil:
		r.begin(message)
	case r.state.Stopping || strings.HasPrefix(message.Text, "/") || message.Settings.Backend != r.turn.Settings.Backend:
		r.putNext(message)
	default:
		r.steer(message)
	}
}

// steer shows the message in the running turn. If the turn is over before the harness takes it, it goes next instead.
func (r *runner) steer(message thread.Message) {
	seq := r.addItem(thread.Item{Kind: thread.ItemUser, Text: message.Text, Attachments: message.Attachments, Via: message.Via})
	input := r.inputOf(message)
	input.Settings = r.turn.Settings
	input.Settings.Mode = r.thread.Settings.Mode
	r.urgent = append(r.urgent, message.ID)
	r.steering++
	run := r.run
	run.steered = append(run.steered, seq)
	r.recordChanged()
	r.inTurn(func(ctx context.Context, s *session) error { return s.Steer(ctx, input) }, func(err error) {
		r.steering--
		if err == nil {
			delete(r.unstored, message.ID)
		} else {
			withdrawn := func(other int64) bool { return other == seq }
			run.steered, r.untold = slices.DeleteFunc(run.steered, withdrawn), slices.DeleteFunc(r.untold, withdrawn)
			r.dropItem(seq)
			r.putNext(message)
			if r.held {
				r.pauseQueue()
			}
		}
		r.advance()
	})
}

// putNext queues a message ahead of all but those that were urgent before it.
func (r *runner) putNext(message thread.Message) {
	r.urgent = append(r.urgent, message.ID)
	earlier, at := r.urgent[:slices.Index(r.urgent, message.ID)], 0
	for at < len(r.state.Queue) && slices.Contains(earlier, r.state.Queue[at].ID) {
		at++
	}
	r.state.Queue = slices.Insert(r.state.Queue, at, message)
	r.stateChanged()
	r.recordChanged()
}
