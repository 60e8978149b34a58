package engine

import (
	"cmp"
	"errors"
	"log/slog"
	"sync"
	"time"

	"reins/store"
	"reins/thread"
)

// runner is the one owner of a live thread. It stays in memory only while something is under way.
type runner struct {
	*Engine
	id string

	// mu covers all below.
	mu sync.Mutex
	// retired means that the runner has left the engine: whoever still holds it does nothing.
	retired, loaded bool

	thread   thread.Thread
	state    thread.State
	sessions map[string]store.Session
	untold   []int64
	// turn is the newest turn, and run is set while it runs.
	turn thread.Turn
	run  *run

	// alarm is set while the turn waits to be resumed.
	alarm *time.Timer

	lastSeq int64
	open    map[int64]*openItem
	waiters map[string]*waiter
	// ownTasks holds the way to stop each of the user's own commands.
	ownTasks map[string]func()
	// unstored holds what some queued messages carry in memory only.
	unstored map[string]unstored
	// steering counts messages on their way into the running turn.
	steering int
	// urgent are the ids of the messages that were taken out of the queue's order, oldest first.
	urgent []string
	// held means that the queue is paused, or would be if it were not empty.
	held bool
	// unannounced means that a turn has ended by itself and Settled has not been told.
	unannounced bool

	// occupiedAt is when a feature began the work that it does between two turns.
	occupiedAt int64

	// still is set during Still, and closed after it.
	still chan struct{}

	session *session
	// lastHandover is the newest briefing.
	lastHandover *handover
	// closing is closed when the sessions before this one are gone; nil if they are.
	closing chan struct{}

	changes changes
}

func newRunner(e *Engine, id string) *runner {
	return &runner{
		Engine: e, id: id,
		open: map[int64]*openItem{}, waiters: map[string]*waiter{}, ownTasks: map[string]func(){}, unstored: map[string]unstored{},
	}
}

func (r *runner) load() (err error) {
	if r.loaded {
		return nil
	}
	db := r.config.Store
	if r.thread, err = db.Thread(r.id); err != nil {
		return err
	}
	record, recordErr := db.Record(r.id)
	turn, turnErr := db.LastTurn(r.id)
	lastSeq, itemErr := db.LastSeq(r.id)
	r.state, r.sessions, r.untold, r.turn, r.lastSeq = record.State, record.Sessions, record.Untold, turn, max(r.lastSeq, lastSeq)
	r.changes.savedThread, r.changes.publishedThread, r.changes.savedUnsettled = r.thread, r.thread, record.Unsettled
	err = errors.Join(recordErr, turnErr, itemErr)
	if err == nil && turn.Number > 0 && len(r.state.Agents) == 0 { // An imported, older or cut thread.
		r.state.Agent = cmp.Or(r.state.Agent, turn.Settings.Backend)
		r.state.Agents, err = db.Agents(r.id)
	}
	r.loaded = err == nil
	return err
}

// do runs a step that no client waits for. If it cannot be saved, the agent is stopped: it must not work off the record.
func (r *runner) do(step func()) {
	r.mu.Lock()
	defer r.unlock()
	if r.retired || !r.loaded {
		return
	}
	step()
	if err := r.commit(); err != nil && r.run != nil {
		slog.Error("save a thread", "thread", r.id, "error", err)
		r.dropSession()
		r.endTurn(thread.TurnFailed, thread.AsProblem(err))
		_ = r.commit() // It is published all the same, and saved once there is room.
	}
}

// after runs a step later, as do does.
func (r *runner) after(delay time.Duration, step func()) *time.Timer {
	return time.AfterFunc(delay, func() { r.do(step) })
}

// unlock lets go of the runner, and retires it if nothing is under way.
func (r *runner) unlock() {
	defer r.mu.Unlock()
	if r.run == nil && r.occupiedAt == 0 && r.still == nil && r.session == nil && r.closing == nil && r.alarm == nil && r.steering == 0 && len(r.ownTasks)+len(r.unstored) == 0 && !r.unsaved() {
		r.retire()
	}
}

func (r *runner) retire() {
	if !r.retired {
		r.retired = true
		r.unsavedRows.Delete(r.id)
		r.Engine.mu.Lock()
		defer r.Engine.mu.Unlock()
		delete(r.runners, r.id)
	}
}

const serverStopped = "Reins stopped while the agent was working."

// settleLeftovers closes what was under way when a server died.
func (r *runner) settleLeftovers() error {
	items, err := r.config.Store.OpenItems(r.id)
	last, lastErr := r.config.Store.LastItem(r.id)
	if err := errors.Join(err, lastErr); err != nil {
		return err
	}
	for _, item := range items {
		r.open[item.Seq] = &openItem{Item: item}
	}
	if r.turn.Status == thread.TurnRunning {
		r.run = newRun()
		r.run.diedAt = max(last.At, r.turn.StartedAt)
	}
	r.halt(serverStopped)
	r.resumeAt(r.state.ResumeAt)
	return nil
}

// halt ends all of the thread's work at once. If there was any, the notice says why.
func (r *runner) halt(notice string) {
	if r.run != nil || len(r.state.Tasks) > 0 {
		r.notice(notice)
	}
	for id, stop := range r.ownTasks {
		stop()
		delete(r.ownTasks, id)
	}
	r.disarm()
	r.pauseQueue()
	r.dropSession()
	if r.run != nil {
		r.endTurn(thread.TurnInterrupted, nil)
	}
	r.unannounced = false
}
