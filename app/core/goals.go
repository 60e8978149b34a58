package core

import (
	"cmp"
	"context"

	"reins/app/api"
	"reins/app/budgets"
	"reins/app/config"
	"reins/app/engine"
	"reins/app/goals"
	"reins/app/worktrees"
	"reins/thread"
)

// openGoalsAndBudgets comes before the engine, whose hooks they supply.
func (c *Core) openGoalsAndBudgets() {
	c.Goals = &goals.Goals{Examiner: goals.Examiner{Store: c.Store, Backend: c.Agents.Backend, Enter: c.enterForGoal}}
	c.Budgets = &budgets.Keeper{Store: c.Store, Act: func(id string, step func(engine.Live) error) error { return c.Engine.Act(id, step) }}
	c.Budgets.SetDefaults(c.Settings.Budgets)
}

// enterForGoal marks the environment as the thread's, since a check runs code that the agent wrote.
func (c *Core) enterForGoal(ctx context.Context, t thread.Thread, own []string) ([]string, func(string) string, error) {
	env := worktrees.Env(t, c.Environ.For(t.ID, own))
	return env, c.redactor(env)().Redact, cmp.Or(c.Checkpoints.Settle(ctx, t.ID), c.Worktrees.Ensure(ctx, t))
}

// BudgetsOf returns a thread's budgets or, for "", the defaults.
func (c *Core) BudgetsOf(threadID string) (b api.Budgets, err error) {
	if b.Inherited, b.Own, b.Spent, err = c.Budgets.Standing(threadID); threadID == "" {
		b.Own, b.Inherited = b.Inherited, nil
	}
	return b, err
}

// SetBudgets replaces a thread's own budgets or, for "", the defaults.
func (c *Core) SetBudgets(threadID string, list []thread.Budget) error {
	if threadID != "" {
		return c.Budgets.Override(threadID, list)
	}
	err := thread.CheckBudgets(list)
	if err == nil {
		err = c.Home.Update(func(settings *config.Settings) { settings.Budgets = list })
	}
	if err == nil {
		c.Budgets.SetDefaults(list)
	}
	return err
}
