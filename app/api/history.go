package api

import "reins/store"

var (
	// HistoryList returns tool calls, newest first.
	HistoryList = method[HistoryParams, store.CallPage]("history.list")
	// HistorySummary counts tool calls over time.
	HistorySummary = method[SummaryParams, store.CallSummary]("history.summary")
	// HistoryExport offers every matching call as a CSV file.
	HistoryExport = method[store.CallFilter, Download]("history.export")
)

// HistoryParams asks for a page of calls.
type HistoryParams struct {
	Filter store.CallFilter `json:"filter"`
	Cursor int64            `json:"cursor,omitempty"`
	// Limit is 50 unless given, and at most 1,000.
	Limit int `json:"limit,omitempty"`
	// WholeTitles asks for long commands uncut.
	WholeTitles bool `json:"wholeTitles,omitempty"`
}

// SummaryParams asks for the counts of a filter.
type SummaryParams struct {
	Filter store.CallFilter `json:"filter"`
	Cursor int64            `json:"cursor,omitempty"`
	// OffsetMinutes is how far the user's clock is ahead of UTC.
	OffsetMinutes int `json:"offsetMinutes,omitempty"`
}
