// Package goals keeps an agent working until a check, a judging model or both say that the user's goal is met.
package goals

import (
	"context"
	"sync"

	"reins/app/engine"
	"reins/thread"
)

// moreRounds is what resuming grants a goal that has had all of its own.
const moreRounds = 10

// Goals is safe for concurrent use.
type Goals struct {
	Examiner
	engine *engine.Engine
	work   sync.WaitGroup

	// mu covers all below. It is taken under a thread's lock, never the other way round.
	mu sync.Mutex
	// life is nil before Start, and has ended once the server stops.
	life context.Context
	// left are the threads that were found with an active goal before Start.
	left []string
	// trials holds the way to end each thread's running check or judge.
	trials map[string]context.CancelFunc
	// envs holds the environment of each goal that came with one.
	envs sync.Map
}

// Start takes up the goals that an earlier server left. They rest when life ends, which must come before the engine closes.
func (g *Goals) Start(life context.Context, e *engine.Engine) {
	g.mu.Lock()
	g.engine, g.life, g.trials = e, life, map[string]context.CancelFunc{}
	left := g.left
	g.mu.Unlock()
	for _, id := range left {
		_ = e.Act(id, func(engine.Live) error { return nil }) // Watch does the rest. Opening the thread reports a fault.
	}
}

// Wait returns when no check or judge runs.
func (g *Goals) Wait() { g.work.Wait() }

// Set gives a thread a new goal, and sends it to the agent as the message, whose text it supplies.
func (g *Goals) Set(threadID string, terms thread.GoalTerms, message thread.Message, delivery engine.Delivery) error {
	terms, err := complete(terms)
	if err != nil {
		return err
	}
	message.Text = opening(terms)
	delivery.With = func(live engine.Live) {
		judging := live.State().Goal.Active() && live.State().Goal.Judging // Watch ends that.
		g.envs.Store(threadID, delivery.Env)
		put(live, thread.Goal{GoalTerms: terms, ID: message.ID, Status: thread.GoalActive, Round: 1, Judging: judging, Excused: live.Turn().EndedAt})
	}
	return g.engine.Send(threadID, message, delivery)
}

// Edit changes the terms of a goal, from its next verdict on.
func (g *Goals) Edit(threadID string, terms thread.GoalTerms) error {
	terms, err := complete(terms)
	if err != nil {
		return err
	}
	return g.change(threadID, func(live engine.Live, goal thread.Goal) error {
		if goal.Status == thread.GoalMet {
			return errMet()
		}
		goal.GoalTerms, goal.Repeats = terms, 0
		put(live, goal)
		return nil
	})
}

// Control pauses, resumes or clears a goal. A running turn goes on to its end. env, if set, is for the rounds to come.
func (g *Goals) Control(threadID string, verb Verb, env []string) error {
	return g.change(threadID, func(live engine.Live, goal thread.Goal) error {
		switch {
		case verb == Clear:
			g.envs.Delete(threadID)
			live.Change(func(state *thread.State) { state.Goal = nil })
		case goal.Status == thread.GoalMet:
			return errMet()
		case verb == Pause:
			pause(live, goal, "You paused it.")
		case verb != Resume:
			return thread.Invalidf("A goal cannot be told to `%s`.", verb).WithRemedy(usage)
		case live.Thread().Archived:
			return thread.Problemf(thread.ProblemConflict, "This thread is archived.").WithRemedy("Restore it first.")
		default:
			if env != nil {
				g.envs.Store(threadID, env)
			}
			if goal.Round >= goal.Rounds {
				goal.Rounds = goal.Round + moreRounds
			}
			goal.Excused, goal.Repeats = live.Turn().EndedAt, 0
			resume(live, goal)
		}
		return nil
	})
}

func errMet() error {
	return thread.Problemf(thread.ProblemConflict, "The goal is already met.").WithRemedy("Set a new one.")
}

func (g *Goals) change(threadID string, step func(engine.Live, thread.Goal) error) error {
	return g.engine.Act(threadID, func(live engine.Live) error {
		if live.State().Goal == nil {
			return thread.Problemf(thread.ProblemConflict, "This thread has no goal.").WithRemedy(usage)
		}
		g.endTrial(live)
		return step(live, *live.State().Goal)
	})
}

// Stopped pauses the goal of a thread that the user has stopped.
func (g *Goals) Stopped(live engine.Live) {
	if live.State().Goal.Active() {
		g.endTrial(live)
		pause(live, *live.State().Goal, "The thread was stopped.")
	}
}

func put(live engine.Live, goal thread.Goal) {
	live.Change(func(state *thread.State) { state.Goal = &goal })
}

func pause(live engine.Live, goal thread.Goal, because string) {
	goal.Status, goal.PausedBecause = thread.GoalPaused, because
	put(live, goal)
}

func resume(live engine.Live, goal thread.Goal) {
	goal.Status, goal.PausedBecause, goal.FailedTurn = thread.GoalActive, "", 0
	put(live, goal)
}
