package store

import (
	"encoding/json"
	"errors"

	"reins/thread"
)

// UsageFilter picks spending. Empty fields match all.
type UsageFilter struct {
	Project, Backend string
	// Model may point to "", which stands for the models that are not known.
	Model *string
}

// The lengths of the spans in spending_sums go up by spanFactor, from a quarter of an hour.
const (
	spanFactor  = 16
	longestSpan = thread.QuarterHour * spanFactor * spanFactor * spanFactor
)

// run is the spans of one length that begin in [From, To), as part of a numbered period.
type run struct{ Period, Span, From, To int64 }

// cover adds the fewest spans that make up a period, whose ends are multiples of span.
func cover(runs []run, whole run) []run {
	longer := whole.Span * spanFactor
	inner := run{whole.Period, longer, (whole.From + longer - 1) / longer * longer, whole.To / longer * longer}
	if longer > longestSpan || inner.From >= inner.To {
		return append(runs, whole)
	}
	return cover(append(runs, run{whole.Period, whole.Span, whole.From, inner.From}, run{whole.Period, whole.Span, inner.To, whole.To}), inner)
}

const (
	summedUsage = `json_object('input', sum(input), 'cacheRead', sum(cache_read), 'cacheWrite', sum(cache_write), 'output', sum(output), 'costUsd', sum(cost) / 1e9,
		'estimated', json(iif(sum(estimated), 'true', 'false')), 'unpriced', json(iif(sum(unpriced), 'true', 'false')))`
	withRuns = `WITH runs AS MATERIALIZED (SELECT value ->> 'Period' AS period, value ->> 'Span' AS length, value ->> 'From' AS low, value ->> 'To' AS high FROM json_each(?1)) `
	fromRuns = ` FROM runs CROSS JOIN spending_sums ON span = length AND at >= low AND at < high
		WHERE (?2 = '' OR project = ?2) AND (?3 = '' OR backend = ?3) AND (?4 IS NULL OR model = ?4) `
)

func summed[T any](s *Store, query string, edges []int64, filter UsageFilter) ([]T, error) {
	var runs []run
	for i := range len(edges) - 1 {
		runs = cover(runs, run{int64(i), thread.QuarterHour, edges[i] - edges[i]%thread.QuarterHour, edges[i+1] - edges[i+1]%thread.QuarterHour})
	}
	list, listErr := json.Marshal(runs)
	rows, err := all[T](s, withRuns+query, string(list), filter.Project, filter.Backend, filter.Model)
	return rows, errors.Join(listErr, err)
}

// UsageByPeriod returns what was spent between each two of the ascending times, which count from their quarter of an hour.
func (s *Store) UsageByPeriod(edges []int64, filter UsageFilter) ([]thread.Usage, error) {
	rows, err := summed[struct {
		Period int
		Usage  thread.Usage
	}](s, "SELECT json_object('period', period, 'usage', "+summedUsage+")"+fromRuns+"GROUP BY period", edges, filter)
	periods := make([]thread.Usage, len(edges)-1)
	for _, row := range rows {
		periods[row.Period] = row.Usage
	}
	return periods, err
}

// UsageShares returns what each model spent in each project between two times.
func (s *Store) UsageShares(from, to int64, filter UsageFilter) ([]thread.UsageShare, error) {
	return summed[thread.UsageShare](s, "SELECT json_object('project', project, 'backend', backend, 'model', model, 'usage', "+summedUsage+")"+
		fromRuns+"GROUP BY project, backend, model", []int64{from, to}, filter)
}

// UsageSince returns the time of the oldest spending that has one, or 0.
func (s *Store) UsageSince() (int64, error) {
	return first[int64](s, "SELECT at FROM spending_sums WHERE span = ? AND at > 0 ORDER BY at LIMIT 1", thread.QuarterHour)
}
