// Package waterfall works out where a turn's time went: to the model, to tools, or to waiting for the user.
package waterfall

import (
	"cmp"
	"slices"

	"reins/thread"
)

// SpanKind is what a span's time went to.
type SpanKind string

const (
	// SpanModel is time in which an agent waited for neither a call nor the user. It includes the harness's own.
	SpanModel SpanKind = "model"
	SpanTool  SpanKind = "tool"
	SpanUser  SpanKind = "user"
)

// Span is a stretch of a turn. It is cut to the turn's start and end.
type Span struct {
	Kind SpanKind `json:"kind"`
	From int64    `json:"from"`
	To   int64    `json:"to"`
	// Item is the Seq of the call, question or plan; for the model, of its first words in the span, if it had any.
	Item int64 `json:"item,omitempty"`
	// Parent is the Seq of the subagent call that the span nests under.
	Parent int64 `json:"parent,omitempty"`
	// Title is one line: the object of a call, a question, or the model's first words.
	Title string `json:"title,omitempty"`
	// Request is what the user was asked for.
	Request thread.RequestKind `json:"request,omitempty"`
	// Tool, Name and Outcome are those of the call that ran or awaited approval.
	Tool    thread.ToolKind `json:"tool,omitempty"`
	Name    string          `json:"name,omitempty"`
	Outcome thread.Outcome  `json:"outcome,omitempty"`
	// BackgroundAt is when the turn stopped waiting for the span, if it did. What follows is in no total.
	BackgroundAt int64 `json:"backgroundAt,omitempty"`

	// step is that of the model call that led to the span, if it is known.
	step int64
}

// Waterfall is a turn's time. Each moment is in one total: the user's if the turn waits on a request,
// else the tools' if it waits on a call, else the model's. A subagent counts as what happens inside it.
type Waterfall struct {
	From    int64 `json:"from"`
	To      int64 `json:"to"`
	Running bool  `json:"running,omitempty"`
	ModelMs int64 `json:"modelMs"`
	ToolsMs int64 `json:"toolsMs"`
	UserMs  int64 `json:"userMs"`
	// Spans are in the order they began, except that a subagent's own follow its call.
	Spans []Span `json:"spans,omitempty"`
}

// Of takes a turn and all its items in order, the nested ones too. A running turn lasts until now.
func Of(turn thread.Turn, items []thread.Item, now int64) Waterfall {
	w := Waterfall{From: turn.StartedAt, To: max(turn.StartedAt, turn.EndedAt), Running: turn.Status == thread.TurnRunning}
	if w.Running {
		w.To = max(w.From, now)
	}
	children := map[int64][]thread.Item{}
	for _, item := range items {
		children[item.Parent] = append(children[item.Parent], item)
	}
	w.Spans = within(Span{From: w.From, To: w.To}, children)

	var waits, busy []Span
	for _, span := range w.Spans {
		if span.Kind == SpanUser {
			waits = append(waits, span)
		}
		if span.Kind == SpanUser || span.Kind == SpanTool && span.Tool != thread.ToolAgent {
			busy = append(busy, span)
		}
	}
	w.UserMs = awaited(waits)
	w.ToolsMs = awaited(busy) - w.UserMs
	w.ModelMs = w.To - w.From - w.ToolsMs - w.UserMs
	return w
}

// within returns the spans of one agent: the turn's own, or the subagent of a call.
func within(agent Span, children map[int64][]thread.Item) (spans []Span) {
	items := children[agent.Item]
	delete(children, agent.Item) // Items from a file may name each other as parents.
	own := recorded(agent, items)
	own = append(gaps(agent, own, items), own...)
	slices.SortStableFunc(own, byStart)
	for _, span := range own {
		span.Parent = agent.Item
		// A request holds up the work however deep it comes from.
		if agent.BackgroundAt != 0 && span.Kind != SpanUser && span.To > agent.BackgroundAt {
			span.BackgroundAt = min(span.awaitedTo(), max(span.From, agent.BackgroundAt))
		}
		spans = append(spans, span)
		if span.Kind == SpanTool && len(children[span.Item]) > 0 {
			spans = append(spans, within(span, children)...)
		}
	}
	return spans
}

func byStart(a, b Span) int { return cmp.Compare(a.From, b.From) }

func (s Span) awaitedTo() int64 { return cmp.Or(s.BackgroundAt, s.To) }

// awaited returns for how long the turn waited on at least one of the spans.
func awaited(spans []Span) (total int64) {
	slices.SortFunc(spans, byStart)
	var end int64
	for _, span := range spans {
		total += max(0, span.awaitedTo()-max(end, span.From))
		end = max(end, span.awaitedTo())
	}
	return total
}
