package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"reins/thread"
)

const (
	// latest is the start of the year 10000.
	latest = 253402300800000
	// largestNumber leaves a page, which counts in floats, room to go on from it.
	largestNumber = 1 << 40
	deepest       = 100
)

// check reads the whole file, so that nothing is saved of one which the views or a handoff could not use.
func (f *file) check() error {
	if err := f.checkHeader(); err != nil {
		return damaged("%v", err)
	}
	turns := []int64{0}
	err := each(f, "turns", f.Counts.Turns, func(turn fileTurn) error {
		last := turns[len(turns)-1]
		turns = append(turns, int64(turn.Number))
		return cmp.Or(follows("number", int64(turn.Number), last), checkTurn(turn))
	})
	if err != nil {
		return err
	}
	var last int64
	depths := map[int64]int{0: 0}
	err = each(f, "items", f.Counts.Items, func(item fileItem) error {
		depth, nests := depths[item.Parent]
		order := follows("seq", item.Seq, last)
		last, depths[item.Seq] = item.Seq, depth+1
		return cmp.Or(order,
			must(nests, "its parent %d is not among the items before it", item.Parent),
			must(depth < deepest, "it nests more than %d deep", deepest),
			must(has(turns, int64(item.Turn)), "its turn %d is not in the file", item.Turn),
			must(!slices.ContainsFunc(item.Attachments, func(n int) bool { return n < 1 || n > f.Counts.Attachments }), "it has an attachment that is not in the file"),
			checkItem(item.Item))
	})
	if err != nil {
		return err
	}
	return each(f, "attachments", f.Counts.Attachments, func(attachment fileAttachment) error {
		return must(attachment.Missing || digest(attachment.Data) == attachment.SHA256, "the data does not match its `sha256`")
	})
}

func (f *file) checkHeader() error {
	t := f.Thread
	// The folder is absolute on some system, and neither leads upwards nor names a device.
	absolute, odd := regexp.MustCompile(`^([A-Za-z]:)?[\\/]`), regexp.MustCompile(`[\\/]\.\.([\\/]|$)|^[\\/]\?\?|\x00`)
	err := cmp.Or(
		must(regexp.MustCompile(`^[\w-]{1,100}$`).MatchString(t.ID), "the thread's `id` is missing or is not one"),
		must(absolute.MatchString(t.Folder) && !odd.MatchString(t.Folder), "the thread's `folder` is not a plain absolute path"),
		must(t.Settings.Backend != "", "the thread names no `backend`"),
		isTime("createdAt", t.CreatedAt), isTime("updatedAt", t.UpdatedAt))
	for _, step := range f.Checklist {
		err = cmp.Or(err, oneOf("status", step.Status, thread.StepPending, thread.StepActive, thread.StepDone))
	}
	return err
}

func checkTurn(turn fileTurn) error {
	err := cmp.Or(
		oneOf("status", turn.Status, thread.TurnRunning, thread.TurnCompleted, thread.TurnFailed, thread.TurnInterrupted),
		isTime("startedAt", turn.StartedAt), isTime("endedAt", turn.EndedAt), checkDiffs(turn.Files))
	for _, share := range turn.Spent {
		err = cmp.Or(err, isTime("at", share.At))
	}
	for kind := range turn.Calls {
		err = cmp.Or(err, checkToolKind(kind))
	}
	return err
}

func checkItem(item thread.Item) error {
	err := cmp.Or(
		oneOf("kind", item.Kind, thread.ItemUser, thread.ItemAssistant, thread.ItemReasoning, thread.ItemTool, thread.ItemPlan, thread.ItemQuestion,
			thread.ItemCompaction, thread.ItemCleared, thread.ItemHandoff, thread.ItemNotice, thread.ItemError, thread.ItemRaw),
		isTime("at", item.At),
		must(!item.Clipped, "the item is clipped"),
		must((item.Kind == thread.ItemTool) == (item.Call != nil), "`kind` and `call` do not go together"),
		must(item.Kind != thread.ItemError || item.Problem != nil, "the error has no `problem`"))
	if call := item.Call; call != nil {
		return cmp.Or(err, checkToolKind(call.Kind), checkDiffs(call.Diffs),
			oneOf("outcome", call.Outcome, thread.OutcomeRunning, thread.OutcomeOK, thread.OutcomeFailed, thread.OutcomeDenied, thread.OutcomeInterrupted))
	}
	return err
}

func checkToolKind(kind thread.ToolKind) error {
	return oneOf("kind", kind, thread.ToolShell, thread.ToolRead, thread.ToolEdit, thread.ToolSearch, thread.ToolWeb, thread.ToolMCP, thread.ToolAgent, thread.ToolOther)
}

func checkDiffs(diffs []thread.FileDiff) (err error) {
	for _, diff := range diffs {
		err = cmp.Or(err, oneOf("change", diff.Change, thread.FileAdded, thread.FileUpdated, thread.FileDeleted))
	}
	return err
}

func must(holds bool, otherwise string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(otherwise, args...)
}

func follows(field string, n, last int64) error {
	return must(last < n && n < largestNumber, "`%s` cannot be %d after %d", field, n, last)
}

func isTime(field string, at int64) error {
	return must(0 <= at && at < latest, "`%s` is not a time in milliseconds", field)
}

func oneOf[T ~string](field string, value T, known ...T) error {
	return must(slices.Contains(known, value), "`%s` cannot be %.40q", field, value)
}
