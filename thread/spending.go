package thread

import (
	"cmp"
	"slices"
)

// QuarterHour is the grain of spending, in milliseconds: in every time zone a day begins on one.
const QuarterHour = 15 * 60 * 1000

// Spending is what one model used of a turn in one quarter of an hour.
type Spending struct {
	// At is when the quarter began.
	At      int64  `json:"at"`
	Backend string `json:"backend"`
	// Model is empty if it is not known.
	Model string `json:"model,omitempty"`
	Usage Usage  `json:"usage"`
}

// Spend adds to the turn what a model used at that time. With no model, it is the one of the turn's settings.
func (t *Turn) Spend(at int64, model string, usage Usage) {
	// Copies of the turn share the list.
	t.Spent = slices.Clone(t.Spending())
	t.Usage.Add(usage)
	more := t.spending(at, model, usage)
	for i, known := range t.Spent {
		if known.At == more.At && known.Backend == more.Backend && known.Model == more.Model {
			t.Spent[i].Usage.Add(usage)
			return
		}
	}
	t.Spent = append(t.Spent, more)
}

// Spending returns Spent. For a turn that has only a total, that goes to its start and the model of its settings.
func (t *Turn) Spending() []Spending {
	if len(t.Spent) > 0 || t.Usage == (Usage{}) {
		return t.Spent
	}
	return []Spending{t.spending(t.StartedAt, "", t.Usage)}
}

func (t *Turn) spending(at int64, model string, usage Usage) Spending {
	return Spending{At: at - at%QuarterHour, Backend: t.Settings.Backend, Model: cmp.Or(model, t.Settings.Model), Usage: usage}
}

// Limits are an account's rate-limit windows as an agent reported them at one time.
type Limits struct {
	Backend string  `json:"backend"`
	Account Account `json:"account"`
	At      int64   `json:"at"`
	Windows []Limit `json:"windows"`
}

// UsageShare is what one model of one agent spent in one project.
type UsageShare struct {
	Project string `json:"project"`
	Backend string `json:"backend"`
	// Model is empty if it is not known.
	Model string `json:"model"`
	Usage Usage  `json:"usage"`
}
