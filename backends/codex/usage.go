package codex

import (
	"cmp"
	"maps"
	"slices"

	"reins/backends/prices"
	"reins/thread"
)

// tokens overlap: the cached and written ones are part of the input.
type tokens struct {
	TotalTokens, InputTokens, CachedInputTokens, CacheWriteInputTokens, OutputTokens int64
}

func (t tokens) usage(model string) thread.Usage {
	return prices.Estimate("openai", model, thread.Usage{
		Input:     max(0, t.InputTokens-t.CachedInputTokens-t.CacheWriteInputTokens),
		CacheRead: t.CachedInputTokens, CacheWrite: t.CacheWriteInputTokens, Output: t.OutputTokens,
	})
}

type tokenUsage struct {
	Total, Last        tokens
	ModelContextWindow int64
}

// addUsage counts a model call. Codex repeats the last count after a retry and on resume.
func (s *session) addUsage(a *agent, usage tokenUsage) {
	if last := usage.Last; a.running && usage.Total != a.total {
		a.outages = 0
		if a == s.root {
			s.mail.endStep()
		}
		model := cmp.Or(a.model, s.root.model)
		s.emit(thread.UsageAdded{Model: model, Usage: last.usage(model)})
	}
	a.total = usage.Total
	if a == s.root && a.running {
		s.emit(thread.ContextChanged{Context: thread.ContextFill{Used: usage.Last.TotalTokens, Window: usage.ModelContextWindow}})
	}
}

type rateLimits struct {
	LimitID, LimitName string
	Primary, Secondary *rateWindow
}

type rateWindow struct {
	UsedPercent                  float64
	WindowDurationMins, ResetsAt int64
}

func (r rateLimits) windows() (limits []thread.Limit) {
	for _, window := range []*rateWindow{r.Primary, r.Secondary} {
		if window == nil {
			continue
		}
		name := windowName(window.WindowDurationMins)
		if r.LimitID != "" && r.LimitID != "codex" {
			name = cmp.Or(r.LimitName, r.LimitID) + ", " + name
		}
		limits = append(limits, thread.Limit{Name: name, UsedPercent: window.UsedPercent, ResetsAt: window.ResetsAt * 1000})
	}
	return limits
}

// updateLimits takes the windows of one of the account's limits.
func (s *session) updateLimits(update rateLimits) {
	windows := update.windows()
	if len(windows) == 0 {
		return
	}
	s.limits[update.LimitID] = windows
	var all []thread.Limit
	for _, id := range slices.Sorted(maps.Keys(s.limits)) {
		all = append(all, s.limits[id]...)
	}
	s.emit(thread.LimitsChanged{Limits: all})
}

func windowName(minutes int64) string {
	const hour, day = 60, 24 * 60
	count, unit := minutes, "minute"
	switch {
	case minutes == 0:
		return "Usage"
	case minutes%day == 0:
		count, unit = minutes/day, "day"
	case minutes%hour == 0:
		count, unit = minutes/hour, "hour"
	}
	return thread.Count(int(count), unit)
}
