// Package run sends one message from the command line and follows it to its end.
package run

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"os/signal"
	"syscall"

	"reins/app/api"
	"reins/app/client"
	"reins/app/goals"
	"reins/thread"
)

type Options struct {
	// ProfileGiven lets an empty Settings.Profile replace the thread's.
	ProfileGiven bool

	Thread, Prompt string
	// Settings that are empty are the thread's.
	Settings thread.Settings
	JSON     bool
	// Fresh continues Thread in a new one, with a handoff.
	Fresh bool
	// Worktree gives a new thread one of its own, from the branch Base.
	Worktree bool
	Base     string
	// StdinUsed means that stdin held the prompt, and so holds no answers.
	StdinUsed bool
}

type run struct {
	ctx      context.Context
	client   *client.Client
	ref      api.ThreadRef
	progress progress
	printer  *printer
	asker    *asker
	stopping bool
	// delegates holds the open requests of each thread that works for this run.
	delegates map[string][]thread.Request
}

// Turn sends the prompt and returns how its turn, and those that came of it, ended. What went wrong in them it has printed.
func Turn(ctx context.Context, c *client.Client, options Options) (thread.TurnStatus, error) {
	signals := make(chan os.Signal, 1)
	// SIGPIPE means that our reader has gone, and would else leave the turn running with nobody to answer it.
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer signal.Stop(signals)

	r := &run{ctx: ctx, client: c, ref: api.ThreadRef{Thread: options.Thread}, delegates: map[string][]thread.Request{}}
	goal, err := goals.Parse(options.Prompt)
	if err != nil {
		return "", err
	}
	if err := r.send(options, goal); err != nil {
		return "", err
	}
	r.printer = newPrinter(options, r.whole)
	if goal != nil && (goal.Verb == goals.Pause || goal.Verb == goals.Clear) {
		r.printer.result(thread.TurnCompleted, nil)
		return thread.TurnCompleted, nil
	}
	// An agent's terminal is its harness's, where nobody sits.
	r.asker = newAsker(c.Address.Thread == "", options.StdinUsed)
	status, err := r.follow(signals)
	if err == nil && r.progress.over && r.progress.wrote {
		r.settle()
	}
	r.printer.result(status, err)
	if status == thread.TurnCompleted && c.Address.Thread == "" {
		_, _ = client.Call(ctx, c, api.ThreadUpdate, api.UpdateParams{Thread: options.Thread, Unread: new(false)}) // At worst it stays unread.
	}
	return status, err
}

// settle waits for the checkpoint after the turn, so that what the caller changes next is not taken for the agent's work.
func (r *run) settle() {
	ctx, stop := signal.NotifyContext(r.ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	_, _ = client.Call(ctx, r.client, api.ThreadSettle, r.ref) // The server takes it all the same.
}

func (r *run) send(options Options, goal *goals.Command) error {
	if _, err := client.Call(r.ctx, r.client, api.ThreadSubscribe, r.ref); err != nil {
		return err
	}
	frame, open := <-r.client.Pushes()
	if !open {
		return client.ErrGone
	}
	given, settings := options.Settings, frame.Change.Snapshot.Thread.Settings
	if given.Backend != "" && given.Backend != settings.Backend {
		settings = thread.Settings{Backend: given.Backend} // The server knows which mode carries over.
		for _, earlier := range frame.Change.Snapshot.State.Agents {
			if earlier.Backend == given.Backend {
				settings.Model, settings.Effort, settings.Profile = earlier.Model, earlier.Effort, earlier.Profile
			}
		}
	}
	if given.Model != "" && given.Model != settings.Model {
		settings.Model, settings.Effort = given.Model, ""
	}
	settings.Effort, settings.Mode = cmp.Or(given.Effort, settings.Effort), cmp.Or(given.Mode, settings.Mode)
	if options.ProfileGiven {
		settings.Profile = given.Profile
	}

	id := rand.Text()
	r.progress = progress{awaited: id, turns: map[int]bool{}}
	r.progress.awaitGoal(goal, frame.Change.Snapshot)
	params := api.SendParams{Thread: options.Thread, Text: options.Prompt, Settings: &settings, Env: os.Environ()}
	_, err := client.CallWithID(r.ctx, r.client, id, api.ThreadSend, params)
	return err
}

func (r *run) follow(signals <-chan os.Signal) (thread.TurnStatus, error) {
	for {
		var err error
		select {
		case <-signals:
			if r.stopping {
				return thread.TurnInterrupted, nil
			}
			err = r.stop()
		case line, open := <-r.asker.lines:
			err = r.answer(r.asker.read(line, open))
		case frame, open := <-r.client.Pushes():
			if !open {
				return thread.TurnInterrupted, client.ErrGone
			}
			if frame.To != r.ref.Thread {
				err = r.applyToDelegate(frame.To, *frame.Change)
				break
			}
			if frame.Change.Deleted {
				return thread.TurnInterrupted, thread.Problemf(thread.ProblemNotFound, "The thread was deleted.")
			}
			if err = r.apply(*frame.Change); err == nil && r.progress.over {
				return r.progress.outcome(r.stopping)
			}
		}
		if err != nil {
			return thread.TurnFailed, err
		}
	}
}

func (r *run) apply(change thread.Change) error {
	r.progress.apply(change)
	switch {
	case change.Snapshot != nil:
		for _, item := range change.Snapshot.Page.Items {
			r.show(item)
		}
	case change.Item != nil:
		r.show(*change.Item)
		return nil
	case change.Append != nil:
		r.printer.append(*change.Append)
		return nil
	case change.State == nil:
		return nil
	}
	r.printer.state(r.progress.state)
	return r.offer()
}

func (r *run) show(item thread.Item) {
	if r.progress.owns(item.Turn) {
		r.printer.item(item)
		r.watchDelegate(item)
	}
}

// whole returns an item unclipped, if it can still be had.
func (r *run) whole(item thread.Item) thread.Item {
	if item.Clipped {
		if whole, err := client.Call(r.ctx, r.client, api.ThreadItem, api.ItemRef{Thread: r.ref.Thread, Seq: item.Seq}); err == nil {
			if whole.Call != nil {
				whole.Raw = ""
			}
			return whole
		}
	}
	return item
}

func (r *run) answer(replies []reply) error {
	for _, reply := range replies {
		params := api.AnswerParams{Thread: r.threadOf(reply.request), Request: reply.request.ID, Answer: reply.answer, Unattended: reply.unattended}
		if _, err := client.Call(r.ctx, r.client, api.RequestAnswer, params); err == nil {
			r.progress.answered(reply.request)
		} else if !thread.IsProblem(err, thread.ProblemConflict) { // Else the app answered first.
			return err
		}
	}
	return nil
}

// stop ends this run's work, and no other: a message that still waits is withdrawn.
func (r *run) stop() error {
	r.stopping = true
	if r.progress.pursues() {
		_, _ = client.Call(r.ctx, r.client, api.GoalPause, r.ref) // It may just have ended.
	}
	if r.progress.awaited != "" {
		_, err := client.Call(r.ctx, r.client, api.QueueRemove, api.MessageRef{Thread: r.ref.Thread, Message: r.progress.awaited})
		if !thread.IsProblem(err, thread.ProblemConflict) {
			return err
		}
	}
	for _, task := range r.progress.state.Tasks {
		if task.Kind == thread.ToolAgent {
			_, _ = client.Call(r.ctx, r.client, api.TaskStop, api.TaskRef{Thread: r.ref.Thread, Task: task.ID}) // It may just have ended.
		}
	}
	for _, request := range r.progress.requests() {
		if request.Detached {
			return r.answer([]reply{{request: request, unattended: true}})
		}
	}
	_, err := client.Call(r.ctx, r.client, api.ThreadStop, r.ref)
	return err
}
