// Package budgets counts what threads spend, warns near a limit, and stops them at it.
package budgets

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"reins/app/engine"
	"reins/store"
	"reins/thread"
)

// Keeper is safe for concurrent use.
type Keeper struct {
	Store *store.Store
	// Act is the engine's.
	Act func(threadID string, step func(engine.Live) error) error

	defaults atomic.Pointer[[]thread.Budget]
	// clocks holds a *clock for each thread whose turn runs.
	clocks sync.Map
}

// Defaults returns the budgets of a thread that has none of its own.
func (k *Keeper) Defaults() []thread.Budget {
	return *cmp.Or(k.defaults.Load(), new([]thread.Budget))
}

// SetDefaults takes checked budgets, which hold at once.
func (k *Keeper) SetDefaults(budgets []thread.Budget) {
	k.defaults.Store(&budgets)
	k.reviewAll()
}

// Override replaces a thread's own budgets, which hold at once.
func (k *Keeper) Override(threadID string, budgets []thread.Budget) error {
	if err := thread.CheckBudgets(budgets); err != nil {
		return err
	}
	defer k.reviewAll()
	return k.Act(threadID, func(live engine.Live) error {
		live.Change(func(state *thread.State) { state.Budgets = budgets })
		return nil
	})
}

// Standing returns the budgets that a thread has unless it overrides them, its own, and its tallies.
func (k *Keeper) Standing(threadID string) (inherited, own []thread.Budget, spent map[thread.BudgetPeriod]thread.Tally, err error) {
	inherited = k.Defaults()
	if threadID != "" {
		err = k.Act(threadID, func(live engine.Live) error {
			line, err := k.line(live)
			if own = live.State().Budgets; len(line) > 1 {
				inherited = line[1].budgets
			}
			return err
		})
	}
	spent, spentErr := k.Store.Tallies(threadID, today())
	return inherited, own, spent, cmp.Or(err, spentErr)
}

// BeforeTurn refuses a message for which nothing is left.
func (k *Keeper) BeforeTurn(_ context.Context, departure *engine.Departure) error {
	if departure.Action == engine.ActionClear {
		return nil
	}
	return k.Act(departure.Thread.ID, func(live engine.Live) error {
		if problem := k.Admit(live); problem != nil {
			return problem
		}
		return nil
	})
}

// Admit returns why the thread may start nothing more, or nil.
func (k *Keeper) Admit(live engine.Live) *thread.Problem {
	gauges, err := k.gauges(live)
	// Time that no budget limits waits for the step's charge, which spares each call a write.
	if slices.ContainsFunc(gauges, func(g thread.Overrun) bool { return g.Kind == thread.BudgetTime }) {
		k.chargeTime(live)
		gauges, err = k.gauges(live)
	}
	if err != nil {
		return thread.AsProblem(err)
	}
	if i := slices.IndexFunc(gauges, usedUp); i >= 0 {
		return problemOf(gauges[i], live.Thread().ID)
	}
	warn(live, gauges)
	return nil
}

// Spent counts what a harness reports. The step that uses a budget up may be the turn's last, so it is the next call or step that is stopped.
func (k *Keeper) Spent(live engine.Live, usage, foretold thread.Usage, step bool) {
	spent := thread.Tally{Money: usage.CostUSD - foretold.CostUSD, Tokens: tokens(usage) - tokens(foretold)}
	var problem *thread.Problem
	if step {
		spent.Steps, problem = 1, k.Admit(live)
	}
	spent.Time = k.takeTime(live)
	k.charge(live, spent)
	if problem != nil {
		problem = cmp.Or(k.Admit(live), problem) // With this step in the figure.
		live.Curtail(problem)
	} else if gauges, _ := k.gauges(live); len(gauges) > 0 { // The next call reports what cannot be read.
		warn(live, gauges)
		if usage.Unpriced && slices.ContainsFunc(gauges, func(g thread.Overrun) bool { return g.Kind == thread.BudgetMoney }) {
			once(live, "unpriced", live.Turn().Settings.Model, "This model has no known price, so the budget in money does not count it. Set one in tokens.")
		}
	}
}

func tokens(u thread.Usage) float64 { return float64(u.Input + u.CacheRead + u.CacheWrite + u.Output) }

func today() string { return time.Now().Format(time.DateOnly) }

// usedUp allows for the rounding of sums.
func usedUp(gauge thread.Overrun) bool { return gauge.Spent >= gauge.Limit*(1-1e-12) }

// holder is a thread with the budgets that hold for it.
type holder struct {
	id      string
	budgets []thread.Budget
}

// line returns the thread and its ancestors, nearest first. Each inherits the budgets that it does not override.
func (k *Keeper) line(live engine.Live) (line []holder, err error) {
	line = []holder{{live.Thread().ID, live.State().Budgets}}
	for _, ancestor := range k.Store.Lineage(live.Thread().Parent) {
		record, recordErr := k.Store.Record(ancestor.ID)
		line, err = append(line, holder{ancestor.ID, record.State.Budgets}), cmp.Or(err, recordErr)
	}
	inherited := k.Defaults()
	for i, h := range slices.Backward(line) {
		kept := slices.DeleteFunc(slices.Clone(inherited), func(b thread.Budget) bool { return slices.ContainsFunc(h.budgets, b.Rivals) })
		inherited = slices.Concat(kept, h.budgets)
		line[i].budgets = inherited
	}
	return line, err
}

// gauges returns each limit that binds the thread, with what has been spent against it.
func (k *Keeper) gauges(live engine.Live) (gauges []thread.Overrun, err error) {
	line, err := k.line(live)
	for _, h := range line {
		if len(h.budgets) == 0 {
			continue
		}
		spent, tallyErr := k.Store.Tallies(h.id, today())
		err = cmp.Or(err, tallyErr)
		for _, budget := range h.budgets {
			if budget.Limit > 0 {
				gauges = append(gauges, thread.Overrun{Budget: budget, Spent: spent[budget.Per].Of(budget.Kind), Thread: h.id})
			}
		}
	}
	slices.Reverse(gauges) // An ancestor's comes first, since raising it lifts the inherited ones too.
	return gauges, err
}
