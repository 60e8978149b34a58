package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"reins/thread"
)

// largestAppend is the most output sent as an append; after more, subscribers get the item's end.
const largestAppend = 16 << 10

// openItem is an item that is still to change.
type openItem struct {
	thread.Item
	// grown backs the streamed text, so that an append copies nothing.
	grown strings.Builder
	// unpublished is how many bytes at the end of the streamed text subscribers lack.
	unpublished int
}

func (o *openItem) streamed() *string {
	if o.Call != nil {
		return &o.Call.Output
	}
	return &o.Text
}

// shorten cuts the middle out of an agent's text or output once it is half as long again as is kept, and reports whether it did.
func shorten(item *thread.Item) bool {
	text, kept, what := &item.Text, thread.LongestMessage, "text"
	if item.Call != nil {
		text, kept, what = &item.Call.Output, thread.LongestOutput, "output"
	}
	long := len(*text) > kept+kept/2
	if long {
		*text = thread.Ends(*text, kept, "the middle of this "+what+" was not kept")
	}
	return long
}

// addItem appends an item to the newest turn, or to its parent's.
func (r *runner) addItem(item thread.Item) int64 {
	r.lastSeq++
	item.Seq, item.At, item.Turn = r.lastSeq, now(), cmp.Or(item.Turn, r.turn.Number)
	r.putItem(item)
	return item.Seq
}

func (r *runner) notice(text string) { r.addItem(thread.Item{Kind: thread.ItemNotice, Text: text}) }

// item returns a whole item that the caller may change and put back.
func (r *runner) item(seq int64) (item thread.Item, err error) {
	if open := r.open[seq]; open != nil {
		item = open.Item
	} else if unsaved := r.changes.items[seq]; unsaved != nil {
		item = *unsaved
	} else {
		return r.config.Store.Item(r.id, seq)
	}
	if item.Call != nil {
		item.Call = new(*item.Call)
	}
	return item, nil
}

// putItem saves and publishes an item.
func (r *runner) putItem(item thread.Item) {
	open := r.open[item.Seq]
	if item.Open() {
		if item.Call != nil && item.Call.Background {
			item.Timing.BackgroundAt = cmp.Or(item.Timing.BackgroundAt, now())
		}
		r.open[item.Seq] = &openItem{Item: item}
	} else {
		delete(r.open, item.Seq)
		if call := item.Call; open != nil && call != nil && call.DurationMs == 0 && call.Outcome != thread.OutcomeDenied {
			call.DurationMs = max(0, r.clock()-cmp.Or(item.Timing.DecidedAt, item.At))
		}
	}
	if call := item.Call; r.run == nil && open != nil && call != nil && !call.Own && !item.Open() {
		for _, hook := range r.config.LateCall {
			hook(r.id, item)
		}
	}
	r.itemChanged(&item)
	r.changes.outbox, r.changes.due = append(r.changes.outbox, thread.Change{Item: new(item.Brief())}), true
}

// keepRaw gives an item its raw event, which is saved with whatever is next.
func (r *runner) keepRaw(seq int64, raw string) {
	if open := r.open[seq]; open != nil {
		open.Raw = raw
		r.itemChanged(&open.Item)
	} else if item, err := r.item(seq); err == nil {
		item.Raw = raw
		r.itemChanged(&item)
	}
}

// appendText grows an open item's text or output.
func (r *runner) appendText(seq int64, more string) {
	open := r.open[seq]
	if open == nil || more == "" {
		return
	}
	text := open.streamed()
	if open.grown.Len() == 0 {
		open.grown.WriteString(*text)
	}
	open.grown.WriteString(more)
	*text = open.grown.String()
	open.unpublished += len(more)
	if shorten(&open.Item) {
		open.grown.Reset()
		open.unpublished = len(*text)
	}
	r.itemChanged(&open.Item)
}

func (r *runner) hasUnpublishedText() bool {
	for _, open := range r.open {
		if open.unpublished > 0 {
			return true
		}
	}
	return false
}

func (r *runner) publishAppends() {
	for seq, open := range r.open {
		switch text := *open.streamed(); {
		case open.unpublished == 0:
			continue
		case open.unpublished > largestAppend && (open.Call != nil || open.unpublished == len(text)):
			r.config.Publish(r.id, thread.Change{Item: new(open.Brief())})
		default:
			r.config.Publish(r.id, thread.Change{Append: &thread.Append{Seq: seq, Text: text[len(text)-open.unpublished:]}})
		}
		open.unpublished, r.changes.appendedAt = 0, time.Now()
	}
}

func (r *runner) dropItem(seq int64) {
	delete(r.open, seq)
	delete(r.changes.items, seq)
	r.changes.batch.Dropped = append(r.changes.batch.Dropped, seq)
	r.changes.outbox, r.changes.due = append(r.changes.outbox, thread.Change{Drop: seq}), true
}

// closeItems ends the open items that will not be heard of again, all but those that keep picks.
func (r *runner) closeItems(keep func(*openItem) bool) {
	kept := map[int64]bool{}
	for _, seq := range slices.Sorted(maps.Keys(r.open)) {
		open := r.open[seq]
		if kept[open.Parent] || keep(open) {
			kept[seq] = true
			continue
		}
		item, _ := r.item(seq) // An open item is in memory.
		item.Streaming = false
		if item.Call != nil {
			item.Call.Outcome = thread.OutcomeInterrupted
			r.countCall(item)
		}
		r.putItem(item)
	}
}

// countCall adds a call to the summary of the running turn, if it belongs to it.
func (r *runner) countCall(item thread.Item) {
	if r.run != nil && item.Turn == r.turn.Number && (item.Folds || item.Parent != 0) {
		r.turn.Count(*item.Call)
		r.turnChanged()
	}
}

// unfoldAnswer keeps the agent's last words in view when its turn folds: its last run of messages.
func (r *runner) unfoldAnswer(turn thread.Page) {
	found := false
	for _, item := range slices.Backward(turn.Items) {
		if item.Kind == thread.ItemAssistant && item.Text != "" {
			found, item.Folds = true, false
			r.putItem(item)
		} else if found && item.Kind == thread.ItemTool {
			return
		}
	}
}

// Pin marks a message, plan or call for every handoff, or takes the mark off.
func (e *Engine) Pin(id string, seq int64, pinned bool) error {
	return e.with(id, func(r *runner) error {
		item, err := r.item(seq)
		if err != nil {
			return err
		}
		if item.Kind != thread.ItemUser && !isWork(item) {
			return thread.Invalidf("Only a message, a plan or a call can be pinned.")
		}
		item.Pinned = pinned
		r.putItem(item)
		r.userActed()
		return nil
	})
}
