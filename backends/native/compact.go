package native

import (
	"context"
	"errors"
	"fmt"
	"time"

	"reins/backends/native/compaction"
	"reins/backends/native/journal"
	"reins/backends/native/llm"
	"reins/backends/native/llm/connect"
	"reins/thread"
)

// Crowded implements loop.Agent.
func (t *turn) Crowded() bool { return compaction.Due(&t.conversation.Context) }

// Compact implements loop.Agent.
func (t *turn) Compact(ctx context.Context) (bool, error) { return t.compact(ctx, "") }

func (t *turn) compactOnRequest(ctx context.Context, hints string) error {
	t.conversation.Unanswered = nil
	if err := t.equip(ctx); err != nil {
		return err
	}
	compacted, err := t.compact(ctx, hints)
	if err == nil && !compacted {
		t.tellUser("There is nothing to compact.")
	}
	return err
}

// compact replaces the context by a smaller one. If it fails or is stopped, the old one stays whole.
func (t *turn) compact(ctx context.Context, hints string) (compacted bool, err error) {
	c := t.conversation
	plan := compaction.Plan{Notes: t.untold(t.standingNotes(), nil), Unanswered: c.Unanswered, Overflowed: t.overflowed}
	attempts := compaction.Attempts(&c.Context, hints, t.overflowed)
	if len(attempts) == 0 && !compaction.Shrinks(&c.Context, compaction.Entries(&c.Context, plan)) {
		return false, nil
	}
	key, view := newKey(), &streamView{host: t.host, hidden: true}
	t.host.Emit(thread.ItemChanged{Key: key, Item: thread.Item{Kind: thread.ItemCompaction, Streaming: true}})
	if len(attempts) > 0 {
		plan.Summary = t.summarizeCheaply(ctx, hints, view)
	}
	if plan.Summary == "" {
		plan.Summary, err = t.summarize(ctx, attempts, view)
	}
	if err == nil {
		err = c.Add(compaction.Entries(&c.Context, plan)...)
	}
	if err != nil {
		t.host.Emit(thread.ItemDropped{Key: key})
		return false, err
	}
	t.host.Emit(thread.SessionSaved{Handle: c.Handle()})
	t.host.Emit(thread.ItemChanged{Key: key, Item: thread.Item{Kind: thread.ItemCompaction, Text: plan.Summary, Step: view.step}})
	t.showFill()
	return true, nil
}

// summarize returns "" if the model writes no summary. What is kept word for word, and recall, then have to do.
func (t *turn) summarize(ctx context.Context, attempts []func() journal.Step, view *streamView) (string, error) {
	for _, attempt := range attempts {
		reply, err := t.ask(ctx, attempt(), view)
		if isFailure(err, llm.Overflow) {
			continue
		} else if err != nil {
			return "", err
		}
		if err := t.conversation.Add(journal.Entry{Usage: &reply.Usage}); err != nil {
			return "", err
		}
		if summary := compaction.Summary(reply.Message); summary != "" && len(reply.Message.Of(llm.Call)) == 0 {
			return summary, nil
		}
	}
	return "", nil
}

// summarizeCheaply returns "" if the turn's own model has to write the summary.
func (t *turn) summarizeCheaply(ctx context.Context, hints string, view *streamView) string {
	name := t.cheaperModel()
	if name == "" {
		return ""
	}
	summary, err := t.summarizeWith(ctx, name, hints, view)
	if err != nil && ctx.Err() == nil {
		t.tellUser(fmt.Sprintf("%s could not write the summary (%s), so %s does.", name, thread.Headline(thread.AsProblem(err).Message, 200), t.model.Name()))
	}
	return summary
}

// summarizeWith makes one attempt, since the turn's own model is at hand.
func (t *turn) summarizeWith(ctx context.Context, name, hints string, view *streamView) (string, error) {
	choice, err := t.Providers.Resolve(ctx, t.options.Env, name)
	if err != nil {
		return "", err
	}
	t.learnKeys(choice.Endpoint.Key)
	c := t.conversation
	step, fits := compaction.ByAnother(choice.Model, &c.Context, hints, t.overflowed)
	if !fits {
		return "", errors.New("its window is too small")
	}
	step.Since, step.At = c.Since, time.Now().UnixMilli()
	if err := c.Add(journal.Entry{Step: &step}); err != nil {
		return "", err
	}
	view.step = c.End
	reply, err := connect.New(choice.Endpoint, choice.Model).Stream(ctx, c.Request(), view.add)
	if err != nil {
		return "", err
	}
	usage := choice.Price(reply.Usage)
	t.host.Emit(thread.UsageAdded{Usage: usage, Model: choice.Name()})
	if err := c.Add(journal.Entry{Usage: &usage}); err != nil {
		return "", err
	}
	if summary := compaction.Summary(reply.Message); summary != "" && !reply.Refused && !reply.Truncated {
		return summary, nil
	}
	return "", errors.New("its reply was empty or cut short")
}
