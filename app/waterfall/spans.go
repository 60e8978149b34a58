package waterfall

import (
	"cmp"
	"slices"

	"reins/thread"
)

const (
	longestTitle = 160
	// handover is how long, in milliseconds, a harness may take between two calls of one step.
	handover = 20
)

// recorded returns the spans of an agent's calls and requests, in the order they began.
func recorded(agent Span, items []thread.Item) (spans []Span) {
	add := func(span Span) {
		// A retried turn keeps the items of its earlier tries, and a background task outlives its turn.
		if span.To < agent.From || span.From > agent.To {
			return
		}
		span.From = max(span.From, agent.From)
		span.To = max(span.From, min(span.To, agent.To))
		if span.BackgroundAt != 0 {
			span.BackgroundAt = max(span.From, min(span.BackgroundAt, span.To))
		}
		spans = append(spans, span)
	}
	for i, item := range items {
		var answered int64
		for _, wait := range waitsOf(item, items[i+1:]) {
			span := about(item, SpanUser)
			span.From, span.To = wait.RaisedAt, cmp.Or(wait.ClosedAt, agent.To)
			if wait.Detached {
				span.BackgroundAt = span.From
			}
			add(span)
			answered = span.To
		}
		if call := item.Call; call != nil {
			span, began := about(item, SpanTool), cmp.Or(item.Timing.DecidedAt, item.At)
			span.From, span.To, span.BackgroundAt = max(began, answered), max(began+call.DurationMs, answered), item.Timing.BackgroundAt
			if item.Open() {
				span.To = agent.To
			}
			if call.Background {
				span.BackgroundAt = cmp.Or(span.BackgroundAt, span.From)
			}
			add(span)
		}
	}
	slices.SortStableFunc(spans, byStart)
	return spans
}

// waitsOf takes a question or a plan of which nothing was recorded to have waited until the next item.
func waitsOf(item thread.Item, later []thread.Item) []thread.Wait {
	if asks := item.Kind == thread.ItemQuestion || item.Kind == thread.ItemPlan; asks && len(item.Timing.Waits) == 0 && len(later) > 0 {
		return []thread.Wait{{RaisedAt: item.At, ClosedAt: later[0].At}}
	}
	return item.Timing.Waits
}

func about(item thread.Item, kind SpanKind) Span {
	span, title, request := Span{Kind: kind, Item: item.Seq, step: item.Step}, item.Text, thread.RequestPlan
	if call := item.Call; call != nil {
		span.Tool, span.Name, span.Outcome, title, request = call.Kind, call.Name, call.Outcome, call.Title, thread.RequestApproval
	} else if len(item.Questions) > 0 {
		title, request = item.Questions[0].Text, thread.RequestQuestion
	}
	span.Title = thread.Headline(title, longestTitle)
	if kind == SpanUser {
		span.Request = request
	}
	return span
}

// gaps returns the model's spans: the time that an agent's calls and requests leave.
func gaps(agent Span, recorded []Span, items []thread.Item) (spans []Span) {
	words := slices.DeleteFunc(slices.Clone(items), func(item thread.Item) bool {
		return item.Text == "" || item.Kind != thread.ItemAssistant && item.Kind != thread.ItemReasoning
	})
	from, step := agent.From, int64(-1)
	for _, next := range append(slices.Clip(recorded), Span{From: agent.To, step: -2}) {
		if next.From > from && (next.step != step || next.From-from > handover) {
			for len(words) > 0 && words[0].At < from {
				words = words[1:]
			}
			span := Span{Kind: SpanModel}
			if len(words) > 0 && words[0].At <= next.From {
				span, words = about(words[0], SpanModel), words[1:]
			}
			span.From, span.To = from, next.From
			spans = append(spans, span)
		}
		from, step = max(from, next.awaitedTo()), next.step
	}
	return spans
}
