package compaction

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reins/backends/native/journal"
	"reins/backends/native/llm"
	"reins/thread"
)

const request = `<compaction>
Your context is about to be emptied. Call no tool and do no more work: write the summary from which you will carry on.
The user's messages, your plan, to-do list and scratchpad, and the latest diffs, errors and test output are kept for you, so do not copy them.
Cover: the goal and its constraints; what is done, with file paths; what you learned and decided, and why; what failed; what you were doing just now; the next steps.
Be exact about names, commands and numbers. Fold in any earlier summary. Use at most %d words.%s
</compaction>`

// Attempts returns the steps by which to ask for a summary, each for when the one before finds no room or gets no text.
// The first extends the context, so it is served from the cache. The others send ever less of it as one text.
// A context in which the model has said nothing needs none.
func Attempts(c *journal.Context, hints string, overflowed bool) (steps []func() journal.Step) {
	if !slices.ContainsFunc(c.Messages, func(m *llm.Message) bool { return m.Role == llm.Assistant }) {
		return nil
	}
	size := room(c, overflowed)
	ask := question(size, hints)
	if window := c.Setup.Model.Window; !overflowed && (window == 0 || c.Tokens() < window-window/20) {
		steps = append(steps, func() journal.Step { return journal.Step{Aside: aside(ask)} })
	}
	for _, budget := range []int{size / 2, size / 6} {
		steps = append(steps, func() journal.Step { return alone(c, ask, budget) })
	}
	return steps
}

// ByAnother returns the step by which another model is asked for the summary. It does not fit unless the whole record does.
func ByAnother(model llm.Model, c *journal.Context, hints string, overflowed bool) (step journal.Step, fits bool) {
	step = alone(c, question(room(c, overflowed), hints), math.MaxInt32)
	step.Model = &model
	tokens := journal.TextTokens(c.Setup.System) + journal.TextTokens(step.Aside.Said())
	return step, model.Window == 0 || tokens < model.Window-min(model.Window/8, reserve/4)
}

func question(room int, hints string) string {
	if hints != "" {
		hints = "\nThe user adds: " + hints
	}
	return fmt.Sprintf(request, min(1200, max(150, room*summaryShare/100/10)), hints)
}

func aside(text string) *llm.Message { return journal.Note("Request for a summary", text).Message }

func alone(c *journal.Context, ask string, budget int) journal.Step {
	return journal.Step{Alone: true, Aside: aside(ask + "\nThe record to summarize, with long parts cut:\n" + thread.Fenced(transcript(c, budget)))}
}

// transcript is the conversation as text, within a budget of bytes.
func transcript(c *journal.Context, budget int) string {
	var lines []string
	for _, message := range c.Messages {
		for _, part := range message.Parts {
			switch {
			case part.Kind == llm.Call || part.Kind == llm.Result:
				lines = append(lines, fmt.Sprintf("%s %s: %s", part.Tool, part.Kind, part.Text))
			case part.Kind == llm.Text && !journal.IsNote(part), part.Kind == llm.Search && part.Text != "":
				lines = append(lines, fmt.Sprintf("%s: %s", message.Role, part.Text))
			}
		}
	}
	limit := fairShare(lines, budget)
	for i, line := range lines {
		lines[i] = thread.Ends(line, limit, "cut")
	}
	return c.Notes[SummaryLabel] + "\n" + thread.Ends(strings.Join(lines, "\n"), budget, "steps are left out")
}

// Summary is the text of a reply to one of the attempts.
func Summary(reply *llm.Message) string {
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(reply.Said()), "<summary>"), "</summary>"))
}
