package api

import (
	"reins/app/waterfall"
	"reins/thread"
)

var (
	// UsageSum sums what was spent, by period and by project and model.
	UsageSum = method[UsageParams, UsageReport]("usage.sum")
	// UsageOverview returns what does not depend on a period.
	UsageOverview = method[None, UsageFacts]("usage.overview")
	// TurnWaterfall returns where a turn's time has gone so far.
	TurnWaterfall = method[TurnRef, waterfall.Waterfall]("turn.waterfall")
)

// UsageParams pick periods and what to count in them. Empty filters match all.
type UsageParams struct {
	// Edges are the ascending times at which the periods begin, and the end of the last. Only the client knows its time zone.
	Edges   []int64 `json:"edges"`
	Project string  `json:"project,omitempty"`
	Backend string  `json:"backend,omitempty"`
	// Model, if it is there and empty, picks the models that are not known.
	Model *string `json:"model,omitempty"`
}

// UsageReport divides the same total in two ways.
type UsageReport struct {
	Edges   []int64             `json:"edges"`
	Periods []thread.Usage      `json:"periods"`
	Shares  []thread.UsageShare `json:"shares"`
}

// UsageFacts are when spending began, if it has, and each account's limits.
type UsageFacts struct {
	Since  int64           `json:"since,omitempty"`
	Limits []thread.Limits `json:"limits"`
}

// TurnRef names a turn.
type TurnRef struct {
	Thread string `json:"thread"`
	Turn   int    `json:"turn"`
}
