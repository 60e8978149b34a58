package imports

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"reins/app/engine"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

// A transaction is kept this small so that live threads hardly wait for it.
const (
	batchItems = 100
	batchBytes = 512 << 10
)

func extentOf(past *backends.PastTurn) string {
	return fmt.Sprint(len(past.Items), len(number(past.Items, 0)), past.EndedAt, past.Status)
}

// number gives items their Seqs and returns them as one list, in which the nested ones come last.
// So a turn that grows keeps the numbers of its top-level items.
func number(items []*backends.PastItem, after int64) []*backends.PastItem {
	items = slices.Clone(items)
	for i := 0; i < len(items); i++ {
		items[i].Seq = after + int64(i) + 1
		for _, child := range items[i].Children {
			child.Parent, items = items[i].Seq, append(items, child)
		}
	}
	return items
}

// land puts a turn at the end of the thread, over what is there of it already.
func (in *intake) land(past *backends.PastTurn, at store.Landing) error {
	turn, top, extent := past.Turn, past.Items[at.Skipped:], extentOf(past)
	if at.Skipped > 0 {
		turn.StartedAt, turn.Usage, turn.Spent = top[0].At, thread.Usage{}, nil
	}
	turn.Number, turn.Settings.Backend = at.Turn, in.agent
	for i := range turn.Spent {
		turn.Spent[i].Backend = in.agent
	}
	items := number(top, at.After)
	summarize(&turn, items, len(top))
	if turn.Number > in.end.Turn {
		in.tally.Turns++
	}
	in.pending.Turns, in.pending.Checklist, in.pending.Context = append(in.pending.Turns, turn), past.Checklist, past.Context
	at.Extent = ""
	for i, item := range items {
		if item.Seq <= at.Through {
			in.pending.Dropped = append(in.pending.Dropped, item.Seq)
		} else if at.Through = item.Seq; item.Call != nil {
			in.tally.Calls++
		}
		if i == len(items)-1 {
			for at.Extent = extent; at.Through > item.Seq; at.Through-- {
				in.pending.Dropped = append(in.pending.Dropped, at.Through)
			}
		}
		if err := in.add(item, at, at.Skipped+min(i+1, len(top))); err != nil {
			return err
		}
	}
	return nil
}

// summarize closes a turn's calls, and folds it as a live one: all but the agent's last words.
func summarize(turn *thread.Turn, items []*backends.PastItem, top int) {
	for _, item := range items {
		if item.Turn = turn.Number; item.Call == nil {
			continue
		}
		if item.Call.Outcome == thread.OutcomeRunning {
			item.Call.Outcome = thread.OutcomeInterrupted
		}
		if item.Call.DecidedBy = cmp.Or(item.Call.DecidedBy, thread.ByHarness); !isUsers(item) {
			turn.Count(*item.Call)
		}
	}
	answered, past := false, false
	for _, item := range slices.Backward(items[:top]) {
		past = past || answered && item.Kind == thread.ItemTool
		if item.Kind == thread.ItemAssistant && !past {
			answered = true
		} else if item.Folds = engine.Folds(item.Kind) && !isUsers(item); item.Folds {
			turn.Folded++
		}
	}
}

// add queues an item, after which the thread has that many top-level items of its turn.
func (in *intake) add(item *backends.PastItem, at store.Landing, taken int) error {
	for _, image := range item.Images {
		name := "image"
		if item.Call != nil && len(item.Call.Paths) > 0 {
			name = filepath.Base(item.Call.Paths[0])
		}
		attachment, err := in.Attachments.Add(in.source.Thread, name, base64.NewDecoder(base64.StdEncoding, strings.NewReader(image)))
		if err != nil {
			in.tally.note(backends.Flaw{Path: in.Path, Cause: "An image was left out: " + thread.AsProblem(err).Message})
			continue
		}
		item.Attachments = append(item.Attachments, attachment)
	}
	if in.pending.Intake.Turns == nil {
		in.pending.Intake.Turns = map[string]int{}
	}
	in.pending.Items, in.pending.Intake.Turns[at.Key] = append(in.pending.Items, item.Item), taken
	in.source.Last, in.end = at, engine.End{Turn: at.Turn, Seq: at.Through}
	if in.bytes += len(item.Text) + len(item.Raw); item.Call != nil {
		in.bytes += len(item.Call.Input) + len(item.Call.Output)
	}
	if len(in.pending.Items) < batchItems && in.bytes < batchBytes {
		return nil
	}
	return cmp.Or(in.flush(), in.ctx.Err())
}

// flush saves what is pending together with the note of how far the import has come, so that a kill repeats nothing.
func (in *intake) flush() error {
	if len(in.pending.Items) == 0 {
		return nil
	}
	in.pending.Backend, in.pending.Intake.Source, in.pending.LastSeq = in.agent, in.source, in.end.Seq
	if err := in.Engine.Absorb(in.source.Thread, in.pending); err != nil {
		return err
	}
	if !in.changed {
		in.changed = true
		in.tally.Updated++
	}
	in.pending, in.bytes = engine.Outside{After: in.end}, 0
	in.tally.progress()
	return nil
}
