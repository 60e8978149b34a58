package thread

import (
	"math"
	"slices"
)

// BudgetKind is what a budget counts.
type BudgetKind string

const (
	BudgetMoney  BudgetKind = "money"
	BudgetTokens BudgetKind = "tokens"
	BudgetSteps  BudgetKind = "steps"
	BudgetTime   BudgetKind = "time"
)

// BudgetPeriod is what a budget counts over. A day is the local one, over all threads.
type BudgetPeriod string

const (
	PerTurn   BudgetPeriod = "turn"
	PerThread BudgetPeriod = "thread"
	PerDay    BudgetPeriod = "day"
)

// Budget is one limit, in dollars, tokens, steps or minutes. A limit of 0 is none.
type Budget struct {
	Kind  BudgetKind   `json:"kind"`
	Per   BudgetPeriod `json:"per"`
	Limit float64      `json:"limit"`
}

// Rivals reports whether two budgets limit the same thing.
func (b Budget) Rivals(other Budget) bool { return b.Kind == other.Kind && b.Per == other.Per }

// CheckBudgets refuses budgets that cannot be kept.
func CheckBudgets(budgets []Budget) error {
	for i, b := range budgets {
		switch whole := b.Kind == BudgetTokens || b.Kind == BudgetSteps; {
		case !whole && b.Kind != BudgetMoney && b.Kind != BudgetTime:
			return Invalidf("`%s` is not a kind of budget.", b.Kind).WithRemedy("Choose `money`, `tokens`, `steps` or `time`.")
		case b.Per != PerTurn && b.Per != PerThread && b.Per != PerDay:
			return Invalidf("A budget cannot be per `%s`.", b.Per).WithRemedy("Choose `turn`, `thread` or `day`.")
		case b.Limit < 0 || b.Limit > 1e15 || whole && b.Limit != math.Trunc(b.Limit):
			return Invalidf("%v cannot be the limit on %s per %s.", b.Limit, b.Kind, b.Per).WithRemedy("Give a positive number, a whole one for tokens and steps, or 0 for no limit.")
		case slices.ContainsFunc(budgets[:i], b.Rivals):
			return Invalidf("There are two limits on %s per %s.", b.Kind, b.Per).WithRemedy("Keep one.")
		}
	}
	return nil
}

// Tally is what has been spent, in the units of budgets.
type Tally struct {
	Money  float64 `json:"money"`
	Tokens float64 `json:"tokens"`
	Steps  float64 `json:"steps"`
	Time   float64 `json:"time"`
}

// Of returns the amount of one kind.
func (t Tally) Of(kind BudgetKind) float64 {
	switch kind {
	case BudgetMoney:
		return t.Money
	case BudgetTokens:
		return t.Tokens
	case BudgetSteps:
		return t.Steps
	}
	return t.Time
}

// Overrun is a budget that is used up.
type Overrun struct {
	Budget
	Spent float64 `json:"spent"`
	// Thread is the one whose budget it is: the one that was stopped, or one that started it.
	Thread string `json:"thread"`
}
