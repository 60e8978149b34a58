package engine

import (
	"maps"
	"slices"
	"time"

	"reins/store"
	"reins/thread"
)

const (
	// saveEvery bounds how much streamed text a crash can lose.
	saveEvery = 900 * time.Millisecond
	// appendEvery is the shortest time between two appends to subscribers, and the longest that text waits: most of a frame.
	appendEvery = 12 * time.Millisecond
)

// changes is what a runner has yet to save and to publish.
type changes struct {
	batch                        store.Batch
	items                        map[int64]*thread.Item
	turns                        map[int]thread.Turn
	record                       bool
	savedThread, publishedThread thread.Thread
	savedUnsettled, savedInDoubt bool
	// acted means that the running command has done something of the user's which is not on disk yet.
	acted bool
	// due means that the next commit saves; else saveTimer does.
	due       bool
	saveTimer *time.Timer

	outbox      []thread.Change
	state       bool
	appendedAt  time.Time
	appendTimer *time.Timer
}

// stateChanged publishes the state and saves it within saveEvery.
func (r *runner) stateChanged() { r.changes.state, r.changes.record = true, true }

// recordChanged saves the state and the session's handle with the next commit.
func (r *runner) recordChanged() { r.changes.record, r.changes.due = true, true }

// userActed makes the next commit reach the disk before it is acknowledged.
func (r *runner) userActed() {
	r.changes.batch.Synced, r.changes.due, r.changes.acted = true, true, true
}

// turnChanged saves the newest turn within saveEvery.
func (r *runner) turnChanged() { r.keepTurn(r.turn) }

func (r *runner) keepTurn(turn thread.Turn) {
	if r.changes.turns == nil {
		r.changes.turns = map[int]thread.Turn{}
	}
	r.changes.turns[turn.Number] = turn
}

// putTurn saves and publishes a turn.
func (r *runner) putTurn(turn thread.Turn) {
	r.keepTurn(turn)
	r.changes.outbox, r.changes.due = append(r.changes.outbox, thread.Change{Turn: &turn}), true
}

func (r *runner) itemChanged(item *thread.Item) {
	if r.changes.items == nil {
		r.changes.items = map[int64]*thread.Item{}
	}
	r.changes.items[item.Seq] = item
}

func (r *runner) unsaved() bool {
	c := &r.changes
	return c.due || c.record || len(c.items)+len(c.turns) > 0 || c.savedThread != r.thread && r.loaded
}

// commit saves what is due and then publishes. What cannot be saved is still published, and tried again.
func (r *runner) commit() (err error) {
	if r.retired {
		return nil
	}
	c := &r.changes
	r.tell(r.config.Watch)
	r.deriveThread()
	if c.due || c.savedThread != r.thread {
		err = r.save()
	}
	if err != nil {
		r.unsavedRows.Store(r.id, r.thread)
	}
	if c.saveTimer == nil && (r.unsaved() || r.run != nil && r.run.activity != r.thread.Activity) {
		c.saveTimer = r.after(saveEvery, func() { c.saveTimer, c.due = nil, true; r.showActivity() })
	}
	r.publish()
	r.watchIdle()
	return err
}

// deriveThread brings the thread's row in line with its state.
func (r *runner) deriveThread() {
	t := &r.thread
	t.Tasks, t.Requests, t.WaitingFor, t.WorkingSince = len(r.state.Tasks), len(r.state.Requests), "", 0
	if t.Status = r.turn.Status.Leaves(); t.Status == thread.StatusWorking {
		t.WorkingSince = r.turn.StartedAt
	}
	if t.Goal, t.OverBudget = r.state.Goal.Brief(), r.turn.OverBudget; r.occupiedAt != 0 {
		t.Status, t.WorkingSince = thread.StatusWorking, r.occupiedAt
	}
	if len(r.state.Requests) > 0 {
		t.Status, t.WaitingFor = thread.StatusWaiting, r.state.Requests[0].Kind
	}
}

// showActivity runs with the periodic save, so a burst of calls costs the sidebar one change.
func (r *runner) showActivity() {
	if r.run != nil {
		r.thread.Activity = r.run.activity
	}
}

// save writes every change so far, so that a read of the store that follows sees them.
func (r *runner) save() error {
	c := &r.changes
	batch := c.batch
	batch.ThreadID, batch.Turns = r.id, slices.Collect(maps.Values(c.turns))
	if c.savedThread != r.thread {
		batch.Thread = &r.thread
	}
	unsettled := r.run != nil || r.state.Goal.Active() || r.state.ResumeAt != 0 || len(r.open)+len(r.waiters)+len(r.state.Tasks) > 0 || len(r.state.Queue) > 0 && !r.state.QueuePaused
	inDoubt := r.run != nil && r.run.unconfirmed() != nil
	if c.record || unsettled != c.savedUnsettled || inDoubt != c.savedInDoubt {
		batch.Record = r.record(unsettled)
	}
	for _, seq := range slices.Sorted(maps.Keys(c.items)) {
		batch.Items = append(batch.Items, *c.items[seq])
	}
	if batch.Thread != nil || batch.Record != nil || batch.Receipt != nil || len(batch.Items)+len(batch.Turns)+len(batch.Dropped) > 0 {
		if err := r.config.Store.Save(batch); err != nil {
			return err
		}
	}
	c.batch, c.items, c.turns, c.record, c.due, c.acted = store.Batch{}, nil, nil, false, false, false
	c.savedThread, c.savedUnsettled, c.savedInDoubt = r.thread, unsettled, inDoubt
	r.unsavedRows.Delete(r.id)
	return nil
}

// publish sends items and turns in the order they changed, then the state, then the thread's row.
func (r *runner) publish() {
	c := &r.changes
	for _, change := range c.outbox {
		r.config.Publish(r.id, change)
	}
	c.outbox = nil
	r.paceAppends()
	if c.state {
		c.state = false
		r.config.Publish(r.id, thread.Change{State: &r.state})
	}
	before := c.publishedThread
	if before != r.thread {
		c.publishedThread = r.thread
		r.config.Publish(r.id, thread.Change{Thread: &r.thread})
	}
	r.announce(before.Status)
}

// announce tells Settled, once, that the thread has come to need the user or to be done.
// It is not done while a subagent works.
func (r *runner) announce(before thread.Status) {
	status := r.thread.Status
	done := r.unannounced && r.occupiedAt == 0 && (status == thread.StatusFailed || !r.state.HasSubagents())
	r.unannounced = r.unannounced && !done
	if waits := status == thread.StatusWaiting; waits && before != status || !waits && done {
		r.config.Settled(r.thread)
	}
}

// paceAppends publishes streamed text at once after a pause, and gathers what comes faster.
// In a steady stream the text that arrives takes along what waits, so the timer wakes nothing.
func (r *runner) paceAppends() {
	c := &r.changes
	if time.Since(c.appendedAt) >= appendEvery {
		r.publishAppends()
		if c.appendTimer != nil {
			c.appendTimer.Stop()
			c.appendTimer = nil
		}
	} else if c.appendTimer == nil && r.hasUnpublishedText() {
		c.appendTimer = r.after(appendEvery, func() { c.appendTimer = nil })
	}
}

// flush saves and publishes everything, so that a read of the store and the changes after it fit together.
func (r *runner) flush() error {
	r.changes.due = true
	err := r.commit()
	r.publishAppends()
	return err
}
