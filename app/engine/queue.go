package engine

import (
	"cmp"
	"slices"
	"strings"

	"reins/store"
	"reins/thread"
)

// Delivery says how a message is to be sent.
type Delivery struct {
	// Steer joins the running turn, if there is one.
	Steer bool
	// Env replaces the login shell's environment for the message's turn. It is never stored.
	Env []string
	// With changes the thread's state in the same write that takes the message.
	With func(Live)
	// IfFree fails with ProblemConflict unless the turn can begin at once, and overrides nothing that the user has left pending.
	IfFree bool
}

// unstored is the part of a message that must not reach the disk.
type unstored struct {
	env []string
	// secrets are the answers that the message's text hides.
	secrets string
}

// ProvisionalTitle is what a thread is called from its first message until it has a better title.
func ProvisionalTitle(message thread.Message) string {
	text := message.Text
	if strings.TrimSpace(text) == "" && len(message.Attachments) > 0 {
		text = message.Attachments[0].Name
	}
	return thread.Headline(text, 60)
}

// Send queues a message, on disk, and resumes the queue. A message whose id is known changes
// nothing. Zero settings are the thread's, and so is an empty mode.
func (e *Engine) Send(id string, message thread.Message, delivery Delivery) error {
	if err := message.Check(); err != nil {
		return err
	}
	return e.with(id, func(r *runner) error {
		if known, err := e.config.Store.HasReceipt(message.ID); known || err != nil {
			return err
		}
		if delivery.IfFree && !r.free() {
			return thread.Problemf(thread.ProblemConflict, "The thread is in use.")
		}
		message.Settings = cmp.Or(message.Settings, r.thread.Settings)
		message.Settings.Mode = cmp.Or(message.Settings.Mode, r.modeFor(message.Settings.Backend))
		if err := r.Check(message.Settings); err != nil {
			return err
		}
		if err := r.checkSwitch(message.Settings.Backend); err != nil && r.run == nil {
			return err
		}
		before := r.state
		if delivery.With != nil {
			delivery.With(Live{r})
		}
		if err := r.accept(message); err != nil {
			r.state.Goal = before.Goal
			return err
		}
		if delivery.Env != nil {
			r.unstored[message.ID] = unstored{env: delivery.Env}
		}
		r.thread.Title = cmp.Or(r.thread.Title, ProvisionalTitle(message))
		r.thread.Archived, r.thread.UpdatedAt = false, now()
		r.dismissDetached(message)
		if delivery.Steer && r.run != nil {
			r.sendNow(r.dequeue(len(r.state.Queue) - 1))
		}
		r.resumeQueue()
		return nil
	})
}

func (r *runner) free() bool {
	s := &r.state
	return r.run == nil && r.occupiedAt == 0 && r.still == nil && r.steering == 0 && len(s.Queue)+len(s.Requests) == 0 && !s.HasSubagents() && s.ResumeAt == 0 && s.Away == nil && !r.thread.Archived
}

// accept puts a message on disk, at the end of the queue, or leaves no trace of it.
func (r *runner) accept(message thread.Message) error {
	before := r.changes
	r.state.Queue = append(r.state.Queue, message)
	r.stateChanged()
	receipt := store.Receipt{ID: message.ID}
	if message.Via == "" {
		receipt.Prompt = message.Text
	}
	err := r.saveReceipt(receipt)
	if err != nil {
		r.state.Queue, r.changes = r.state.Queue[:len(r.state.Queue)-1], before
	}
	return err
}

func (r *runner) saveReceipt(receipt store.Receipt) error {
	r.changes.batch.Receipt = &receipt
	r.userActed()
	err := r.save()
	r.changes.batch.Receipt = nil
	return err
}

// EditQueued replaces the text of a message that has not been sent.
func (e *Engine) EditQueued(id, messageID, text string) error {
	return e.withQueued(id, messageID, func(r *runner, i int) error {
		if err := (thread.Message{Text: text, Attachments: r.state.Queue[i].Attachments}).Check(); err != nil {
			return err
		}
		r.state.Queue[i].Text = text
		return nil
	})
}

// RemoveQueued withdraws a message that has not been sent.
func (e *Engine) RemoveQueued(id, messageID string) error {
	return e.withQueued(id, messageID, func(r *runner, i int) error {
		r.dequeue(i)
		delete(r.unstored, messageID)
		return nil
	})
}

// SendNow steers the running turn with a queued message, or begins a turn with it.
func (e *Engine) SendNow(id, messageID string) error {
	return e.withQueued(id, messageID, func(r *runner, i int) error {
		r.dismissDetached(r.state.Queue[i])
		r.sendNow(r.dequeue(i))
		return nil
	})
}

// ResumeQueue carries on with a paused queue.
func (e *Engine) ResumeQueue(id string) error {
	return e.with(id, func(r *runner) error {
		r.resumeQueue()
		return nil
	})
}

func (e *Engine) withQueued(id, messageID string, command func(r *runner, index int) error) error {
	return e.with(id, func(r *runner) error {
		i := slices.IndexFunc(r.state.Queue, func(message thread.Message) bool { return message.ID == messageID })
		if i < 0 {
			return thread.Problemf(thread.ProblemConflict, "That message is no longer queued: it has been sent or removed.")
		}
		r.stateChanged()
		r.userActed()
		return command(r, i)
	})
}

func (r *runner) dequeue(i int) thread.Message {
	message := r.state.Queue[i]
	r.state.Queue = slices.Delete(r.state.Queue, i, i+1)
	r.state.QueuePaused = r.state.QueuePaused && len(r.state.Queue) > 0
	r.stateChanged()
	return message
}

func (r *runner) pauseQueue() {
	r.held, r.state.QueuePaused = true, len(r.state.Queue) > 0
	r.stateChanged()
	r.recordChanged()
}

func (r *runner) resumeQueue() {
	r.held, r.state.QueuePaused = false, false
	r.stateChanged()
	r.advance()
}

// advance begins the next turn if nothing holds the queue. A plan or question that waits for the user does.
func (r *runner) advance() {
	if r.run == nil && r.still == nil && r.steering == 0 && !r.state.QueuePaused && len(r.state.Queue) > 0 && !slices.ContainsFunc(r.state.Requests, isDetached) {
		r.begin(r.dequeue(0))
	}
}
