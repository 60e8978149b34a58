package store

import (
	"cmp"
	"slices"
	"time"

	"reins/thread"
)

// CallCounts is how many calls went each way.
type CallCounts struct {
	Running     int `json:"running,omitempty"`
	OK          int `json:"ok,omitempty"`
	Failed      int `json:"failed,omitempty"`
	Denied      int `json:"denied,omitempty"`
	Interrupted int `json:"interrupted,omitempty"`
}

func (c *CallCounts) add(outcome thread.Outcome, n int) {
	switch outcome {
	case thread.OutcomeRunning:
		c.Running += n
	case thread.OutcomeOK:
		c.OK += n
	case thread.OutcomeFailed:
		c.Failed += n
	case thread.OutcomeDenied:
		c.Denied += n
	case thread.OutcomeInterrupted:
		c.Interrupted += n
	}
}

// CallSummary counts the calls that a filter matches, over time.
type CallSummary struct {
	// Since and Until are the times that it covers.
	Since int64 `json:"since"`
	Until int64 `json:"until"`
	// Start is when the first bar begins, and Width how long each lasts.
	Start int64        `json:"start"`
	Width int64        `json:"width"`
	Bars  []CallCounts `json:"bars,omitempty"`
	// Next is set if a text or file left older calls uncounted. With it, Since and Until, the next summary counts on in the same bars.
	Next int64 `json:"next,omitempty"`
	// Backends are all that have made a call, whatever the filter.
	Backends []string `json:"backends,omitempty"`
}

// All times from here on are in seconds.
const (
	mostBars = 90
	// slot is the width of a row of call_counts.
	slot = 1800
	day  = 86400
)

func secondOf(id int64) int64 { return id >> 20 }

// SummarizeCalls counts from a cursor on. Bars begin on the hours and days of a clock that is offset ahead of UTC.
func (s *Store) SummarizeCalls(given CallFilter, cursor int64, offset time.Duration) (summary CallSummary, err error) {
	f := given
	since, until, err := s.callTimes(f)
	if err != nil {
		return summary, err
	}
	summary.Backends, err = all[string](s, "SELECT json_quote(backend) FROM call_groups GROUP BY backend")
	if err != nil || since >= until {
		return summary, err
	}
	start, width := layOut(since, until, int64(offset.Seconds())/slot*slot)
	bars := (until - start + width - 1) / width
	// An open end takes in the whole of its bar, which is then counted by slots.
	f.Since, f.Until = start*1000, (start+bars*width)*1000
	if given.Since != 0 {
		f.Since = since * 1000
	}
	if given.Until != 0 {
		f.Until = until * 1000
	}
	summary.Since, summary.Until, summary.Start, summary.Width = since*1000, until*1000, start*1000, width*1000
	summary.Bars = make([]CallCounts, bars)
	barOf := func(id int64) *CallCounts { return &summary.Bars[(secondOf(id)-start)/width] }
	if f.searches() {
		var marks []mark
		marks, summary.Next, err = s.searchCalls(f, cursor, searchWork)
		for _, found := range marks {
			barOf(found.ID).add(found.Outcome, 1)
		}
		return summary, err
	}
	running, err := s.runningCalls(f, 0)
	for _, id := range running {
		barOf(id).Running++
	}
	return summary, cmp.Or(err, s.countEnded(f, summary.Bars, start, width))
}

// callTimes returns the filter's times, and for those that it leaves open, those of the first and last call there is.
func (s *Store) callTimes(f CallFilter) (since, until int64, err error) {
	query, args := "SELECT json_array((SELECT min(item) FROM calls), (SELECT max(item) FROM calls))", []any{}
	if f.Thread != "" {
		query, args = "SELECT json_array((SELECT min(item) FROM calls WHERE thread = ?1), (SELECT max(item) FROM calls WHERE thread = ?1))", []any{f.Thread}
	}
	ends, err := first[[2]int64](s, query, args...)
	if ends[1] == 0 {
		return 0, 0, err
	}
	since, until = secondOf(ends[0]), secondOf(ends[1])+1
	if f.Since != 0 {
		since, until = secondOf(firstID(f.Since)), max(until, time.Now().Unix()+1)
	}
	if f.Until != 0 {
		until = secondOf(firstID(f.Until))
	}
	return since, until, err
}

// layOut picks the narrowest round bars of which there are not too many.
func layOut(since, until, offset int64) (start, width int64) {
	widths := []int64{1, 10, 60, 300, slot, 3600, 2 * 3600, 6 * 3600, 12 * 3600, day, 2 * day, 7 * day, 28 * day, 364 * day, 3640 * day}
	width = widths[slices.IndexFunc(widths, func(width int64) bool { return until-since <= mostBars*width })]
	const monday = 3 * day // Unix time began on a Thursday.
	return since - (since+offset+monday)%width, width
}

// countEnded fills the bars: from call_counts where a bar holds whole slots, else call by call.
func (s *Store) countEnded(f CallFilter, bars []CallCounts, start, width int64) error {
	// Each span is a bar's index and two ends.
	var slots, ids [][3]int64
	for i := range int64(len(bars)) {
		from, to := max(start+i*width, f.Since/1000), min(start+(i+1)*width, f.Until/1000)
		if first, end := (from+slot-1)/slot, to/slot; f.Thread == "" && first < end {
			slots, ids = append(slots, [3]int64{i, first, end}), append(ids, [3]int64{i, from << 20, first * slot << 20})
			from = end * slot
		}
		ids = append(ids, [3]int64{i, from << 20, to << 20})
	}
	const spans = "WITH spans AS MATERIALIZED (SELECT value ->> 0 AS bar, value ->> 1 AS low, value ->> 2 AS high FROM json_each(?5) WHERE low < high) "
	bySlot, err := all[[5]int](s, spans+`SELECT (SELECT json_array(bar, sum(ok), sum(failed), sum(denied), sum(interrupted)) FROM call_counts
		WHERE project = ?1 AND kind = ?3 AND slot >= low AND slot < high AND ?2 IN ('', backend)) FROM spans`, f.groupArgs(jsonList(slots))...)
	if err != nil {
		return err
	}
	inThread, args := "", f.groupArgs(jsonList(ids))
	if f.Thread != "" {
		inThread, args = " AND thread = ?6", append(args, f.Thread)
	}
	byCall, err := all[[5]int](s, spans+`SELECT (SELECT json_array(bar, sum(outcome = 'ok'), sum(outcome = 'failed'), sum(outcome = 'denied'), sum(outcome = 'interrupted'))
		FROM calls CROSS JOIN call_groups ON id = call_group WHERE item >= low AND item < high AND `+inGroups+inThread+") FROM spans", args...)
	for _, row := range append(bySlot, byCall...) {
		for i, outcome := range []thread.Outcome{thread.OutcomeOK, thread.OutcomeFailed, thread.OutcomeDenied, thread.OutcomeInterrupted} {
			if f.Outcome == "" || f.Outcome == outcome {
				bars[row[0]].add(outcome, row[i+1])
			}
		}
	}
	return err
}
