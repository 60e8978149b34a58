package engine

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

	"reins/store"
	"reins/thread"
)

var errTurnOver = errors.New("the turn is over")

// run is the running turn.
type run struct {
	// cancel abandons a departure that has not reached the harness.
	cancel context.CancelFunc
	// departing holds until the message is handed to the harness.
	departing bool
	// sent is nil in a turn that the harness began.
	sent *sent
	// steered are the Seqs of the messages that have joined it.
	steered []int64
	// worked means that the agent has said or called something.
	worked bool
	// forgotten and mark are as in thread.TurnEnded.
	forgotten bool
	mark      string
	// resumeAt ends the wait for a limit during which the harness began this turn. The wait goes on if the turn fails.
	resumeAt int64
	// curtailed is the problem with which the turn fails, once it has stopped.
	curtailed *thread.Problem
	// ended is closed when the turn is.
	ended chan struct{}
	// lastCommand is closed when the newest command to the session has returned; each waits for the one before.
	lastCommand chan struct{}
	activity    string
	heardAt     int64
	stallTimer  *time.Timer
	// diedAt is the last sign of life of a turn that an earlier server left running.
	diedAt int64
}

func newRun() *run {
	run := &run{cancel: func() {}, ended: make(chan struct{}), lastCommand: make(chan struct{})}
	close(run.lastCommand)
	return run
}

// clock is the time at which things end: now, unless they ended with an earlier server.
func (r *runner) clock() int64 {
	if r.run != nil && r.run.diedAt != 0 {
		return r.run.diedAt
	}
	return now()
}

// begin opens a turn with a message from the user.
func (r *runner) begin(message thread.Message) { r.depart(message, r.openTurnWith(message), false) }

// openTurnWith returns the Seq of the message's item.
func (r *runner) openTurnWith(message thread.Message) int64 {
	r.adopt(message.Settings)
	r.openTurn(thread.Turn{Number: r.turn.Number + 1, Message: message.ID}, message.Settings)
	seq := r.addItem(thread.Item{Kind: thread.ItemUser, Text: message.Text, Attachments: message.Attachments, Via: message.Via})
	if !strings.HasPrefix(message.Text, "/") {
		r.untold = append(r.untold, seq)
		r.recordChanged()
	}
	return seq
}

func (r *runner) openTurn(turn thread.Turn, settings thread.Settings) {
	r.resumeAt(0)
	r.noteAgent(settings)
	turn.Settings, turn.Status, turn.StartedAt, turn.EndedAt = settings, thread.TurnRunning, now(), 0
	turn.OverBudget = false
	r.turn, r.run, r.held, r.unannounced = turn, newRun(), r.state.QueuePaused, false
	r.thread.UpdatedAt = now()
	if r.state.Away != nil {
		r.state.Away = nil
		r.stateChanged()
	}
	r.putTurn(r.turn)
	r.heard()
}

// noteAgent keeps the settings with which each agent last took a turn.
func (r *runner) noteAgent(settings thread.Settings) {
	others := slices.DeleteFunc(slices.Clone(r.state.Agents), func(other thread.Settings) bool { return other.Backend == settings.Backend })
	r.state.Agents = slices.Concat(others, []thread.Settings{settings})
	r.stateChanged()
}

// inTurn gives the session a command, after those before it and only if the turn still runs, and then runs done.
func (r *runner) inTurn(command func(context.Context, *session) error, done func(error)) {
	run, before, finished := r.run, r.run.lastCommand, make(chan struct{})
	run.lastCommand = finished
	r.background.Go(func() {
		defer close(finished)
		<-before
		var s *session
		r.do(func() {
			if r.run == run && r.session != nil && r.session.Session != nil {
				s = r.session
			}
		})
		err := errTurnOver
		if s != nil && s.ctx.Err() == nil { // It is dropped if what led to the command cannot be saved.
			err = s.within(r.config.StartWithin, func(ctx context.Context) error { return command(ctx, s) })
		}
		r.do(func() { done(err) })
	})
}

// endTurn closes the running turn and goes on with the queue, or pauses it if the turn did not complete.
func (r *runner) endTurn(status thread.TurnStatus, problem *thread.Problem) {
	stopped := r.state.Stopping
	if stopped && status == thread.TurnFailed {
		status, problem = thread.TurnInterrupted, nil
	}
	r.reviewDelivery(status, problem)
	if r.run.curtailed != nil {
		status, problem, stopped, r.run.resumeAt = thread.TurnFailed, r.run.curtailed, false, 0
	}
	r.turn.OverBudget = problem != nil && problem.Code == thread.ProblemBudget
	r.run.cancel()
	close(r.run.ended)
	if r.run.stallTimer != nil {
		r.run.stallTimer.Stop()
	}
	r.closeItems(func(open *openItem) bool { return open.Call != nil && open.Call.Background })
	r.expireRequests(func(request thread.Request) bool { return r.open[request.Item] == nil && !request.Detached })
	if status == thread.TurnFailed && problem == nil {
		problem = thread.Problemf(thread.ProblemModel, "The turn failed, and the agent did not say why.").WithRemedy("Retry.")
	}
	if problem != nil {
		r.addItem(thread.Item{Kind: thread.ItemError, Problem: problem})
	}
	if err := r.summarizeTurn(); err != nil {
		slog.Error("fold a turn", "thread", r.id, "error", err)
	}
	r.turn.Status, r.turn.EndedAt = status, r.clock()
	r.thread.UpdatedAt, r.thread.Activity, r.thread.Unread = r.clock(), "", r.thread.Unread || !stopped && !r.run.departing || problem != nil
	r.unannounced = !stopped && status != thread.TurnInterrupted
	if status == thread.TurnFailed && r.run.resumeAt != 0 {
		r.resumeAt(r.run.resumeAt)
	}
	r.noteEnding(r.run.mark)
	r.run, r.state.Stopping, r.state.Retry, r.state.StalledSince = nil, false, nil, 0
	r.stateChanged()
	r.putTurn(r.turn)
	for _, hook := range r.config.AfterTurn {
		hook(r.id, r.turn, problem)
	}

	// What the user sent after pressing Stop has resumed the queue.
	if status != thread.TurnCompleted && !stopped {
		r.pauseQueue()
	}
	r.advance()
}

// summarizeTurn settles what the turn shows when folded.
func (r *runner) summarizeTurn() error {
	for _, open := range r.open {
		if open.Call != nil {
			r.countCall(open.Item)
		}
	}
	page, err := r.read(store.ItemFilter{Turn: r.turn.Number})
	if err != nil {
		return err
	}
	r.unfoldAnswer(page)
	r.turn.Folded, err = r.countFolded()
	_ = r.save() // For the hooks. The next commit tries again, and answers for a failure.
	return err
}
