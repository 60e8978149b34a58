package engine

import (
	"cmp"
	"log/slog"

	"reins/thread"
)

// putItem adds or replaces the item with that key, keeping what the engine owns, and returns its Seq.
func (s *session) putItem(key, parentKey string, item thread.Item) int64 {
	r := s.runner
	shorten(&item)
	if item.Call != nil {
		s.options.Adopt(item.Call)
		item.Call.Outcome = cmp.Or(item.Call.Outcome, thread.OutcomeRunning)
		if item.Call.Outcome != thread.OutcomeRunning && s.decisions[key].answer.Accept {
			delete(s.decisions, key)
		}
	}
	seq := s.seqs[key]
	if seq == 0 {
		s.seqs[key] = r.addAgentItem(item, s.seqs[parentKey])
		return s.seqs[key]
	}
	before, err := r.item(seq)
	if err != nil {
		slog.Error("update an item", "thread", r.id, "error", err)
		return seq
	}
	item.Seq, item.Turn, item.Parent, item.At, item.Pinned = seq, before.Turn, before.Parent, before.At, before.Pinned
	item.Timing = before.Timing
	item.Folds = before.Folds && Folds(item.Kind)
	item.Streaming = item.Streaming && (before.Streaming || r.run != nil)
	if item.Call != nil && before.Call != nil {
		keepDecision(item.Call, *before.Call)
		item.Raw = cmp.Or(item.Raw, before.Raw)
		if before.Open() && !item.Open() {
			r.countCall(item)
		}
		item.Folds = item.Folds && (item.Call.Paid == "" || item.Attachments == nil) // What was paid for stays in view.
	}
	r.putItem(item)
	return seq
}

// Folds reports whether the agent's items of that kind are hidden in a finished turn.
func Folds(kind thread.ItemKind) bool {
	return kind == thread.ItemAssistant || kind == thread.ItemReasoning || kind == thread.ItemTool || kind == thread.ItemRaw
}

func (r *runner) addAgentItem(item thread.Item, parent int64) int64 {
	item.Parent, item.Turn = parent, r.turn.Number
	if open := r.open[parent]; open != nil {
		item.Turn = open.Turn
	}
	item.Folds = r.run != nil && parent == 0 && Folds(item.Kind)
	if r.run != nil && isWork(item) {
		r.run.worked = true
	}
	if call := item.Call; call != nil {
		if !item.Open() {
			call.DecidedBy = cmp.Or(call.DecidedBy, thread.ByHarness)
			r.countCall(item)
		}
		if r.run != nil {
			r.run.activity = thread.Headline(call.Title, 120)
			r.turnChanged()
		}
	}
	return r.addItem(item)
}

// keepDecision carries what the engine knows of a call into the harness's new account of it.
func keepDecision(call *thread.ToolCall, before thread.ToolCall) {
	// A harness reports a call that we refused or cut short as one that failed.
	stopped := before.Outcome == thread.OutcomeDenied || before.Outcome == thread.OutcomeInterrupted
	if stopped && call.Outcome != thread.OutcomeOK {
		call.Outcome = before.Outcome
	}
	if call.DecidedBy == "" || before.Outcome == thread.OutcomeDenied {
		call.DecidedBy, call.Reason, call.Rule = before.DecidedBy, before.Reason, before.Rule
	}
	if call.Outcome != thread.OutcomeRunning {
		call.DecidedBy = cmp.Or(call.DecidedBy, thread.ByHarness)
	}
	call.Checkpoint, call.Delegate = before.Checkpoint, before.Delegate
	call.Output, call.DurationMs = cmp.Or(call.Output, before.Output), cmp.Or(call.DurationMs, before.DurationMs)
}
