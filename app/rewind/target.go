package rewind

import (
	"fmt"
	"slices"

	"reins/store"
	"reins/thread"
)

// aim works out what the parameters ask to be undone.
func (j *job) aim() error {
	p, targets := j.params, 0
	for _, set := range []bool{p.BeforeTurn != 0, p.OnlyTurn != 0, p.BeforeCall != 0, p.Undo != 0, p.Revert != nil, p.Adopt} {
		if set {
			targets++
		}
	}
	switch {
	case targets != 1:
		return thread.Invalidf("Name one thing to undo: a turn, which counts from 1, a call, a change or an earlier rewind.")
	case p.KeepFiles && p.KeepConversation:
		return thread.Invalidf("With both the files and the conversation kept, nothing is left to rewind.")
	case p.BeforeTurn != 0:
		return j.aimBeforeTurn(p.BeforeTurn)
	case p.OnlyTurn != 0:
		return j.aimAtTurn(p.OnlyTurn)
	case p.KeepFiles || p.KeepConversation:
		return thread.Invalidf("Only a rewind of turns can keep the files or the conversation.")
	case p.BeforeCall != 0:
		return j.aimBeforeCall(p.BeforeCall)
	case p.Adopt:
		return j.aimAtProject()
	case p.Undo != 0:
		return j.aimAtRewind(p.Undo)
	}
	return j.aimAtChange(*p.Revert)
}

// place returns where among the past turns the thread's turn of that number is.
func (j *job) place(number int) (int, error) {
	place := slices.IndexFunc(j.turns, func(past store.PastTurn) bool { return !past.Cut && past.Turn.Number == number })
	if place < 0 {
		return 0, thread.Problemf(thread.ProblemNotFound, "This thread has no turn %d: it has %s.", number, thread.Count(j.shownFrom(0), "turn"))
	}
	return place, nil
}

// shownFrom counts the turns, from a place on, that are not put aside.
func (j *job) shownFrom(place int) int {
	return len(slices.DeleteFunc(slices.Clone(j.turns[place:]), func(past store.PastTurn) bool { return past.Cut }))
}

func (j *job) aimBeforeTurn(number int) error {
	place, err := j.place(number)
	if err != nil {
		return err
	}
	j.record.Subject = fmt.Sprintf("the rewind to before turn %d", number)
	j.record.Label = fmt.Sprintf("Rewound%s to before turn %d", j.half(" the files", " the conversation"), number)
	if !j.params.KeepConversation {
		j.record.CutBefore = number
		j.plan.Conversation = fmt.Sprintf("%s will be put aside, and no agent will know of it.", thread.Count(j.shownFrom(place), "turn"))
	}
	return j.addTurns(span{first: place, end: len(j.turns)})
}

func (j *job) aimAtTurn(number int) error {
	place, err := j.place(number)
	if err != nil {
		return err
	}
	j.record.Subject = fmt.Sprintf("the removal of turn %d", number)
	j.record.Label = fmt.Sprintf("Undid%s turn %d", j.half(" the changes of", " the conversation of"), number)
	if !j.params.KeepConversation {
		j.aimOmit(omit{Turn: place, Omitted: true})
	}
	return j.addTurns(span{first: place, end: place + 1})
}

func (j *job) aimOmit(o omit) {
	turn := j.turns[o.Turn].Turn
	if o.Omitted == (turn.OmittedAt != 0) {
		return
	}
	j.record.Omit, j.plan.Conversation = &o, fmt.Sprintf("Agents will know turn %d again.", turn.Number)
	if o.Omitted {
		j.plan.Conversation = fmt.Sprintf("Turn %d will be struck out, and no agent will know of it.", turn.Number)
	}
}

// half picks the words for a rewind of only the files or only the conversation.
func (j *job) half(files, conversation string) string {
	if j.record.KeepFiles = j.params.KeepFiles; j.params.KeepFiles {
		return conversation
	} else if j.params.KeepConversation {
		return files
	}
	return ""
}

func (j *job) aimBeforeCall(seq int64) error {
	item, err := j.Store.Item(j.thread.ID, seq)
	if err != nil {
		return err
	}
	if item.Call == nil || item.Call.Checkpoint == "" {
		return thread.Invalidf("No checkpoint was taken before that call.").WithRemedy("Rewind to before its turn instead.")
	}
	before := "before " + thread.Code(item.Call.Title, 200)
	j.record.Subject, j.record.Label = "the restore to "+before, "Restored the files to "+before
	if item.Call.Own {
		return j.addOwnCommand(item)
	}
	place, err := j.place(item.Turn)
	if err != nil {
		return err
	}
	return j.addTurns(span{first: place, end: len(j.turns), from: item.Call.Checkpoint})
}

// addOwnCommand takes all that changed between a command of the user's and the next turn for that command's work.
func (j *job) addOwnCommand(item thread.Item) error {
	next := slices.IndexFunc(j.turns, func(past store.PastTurn) bool {
		return past.Turn.StartedAt > item.At && past.Turn.Checkpoints.Before != ""
	})
	var after thread.Checkpoint
	var err error
	if next >= 0 {
		after = j.turns[next].Turn.Checkpoints.Before
	} else if after, err = j.Checkpoints.Take(j.ctx, j.thread); err != nil {
		return err
	}
	edits, err := j.between(item.Call.Checkpoint, after)
	for path, e := range edits {
		e.turn, e.unexplained = noTurn, !e.unsaved
		j.edits[path] = append(j.edits[path], e)
	}
	if err != nil || next < 0 {
		return err
	}
	return j.addTurns(span{first: next, end: len(j.turns)})
}

func (j *job) aimAtRewind(id int64) error {
	r := j.records.find(func(r *record) bool { return r.ID == id && !r.Inherited })
	if r == nil {
		return thread.Problemf(thread.ProblemNotFound, "This thread has no rewind %d.", id)
	}
	for undoer := j.records.undoer(r); undoer != nil; undoer = j.records.undoer(r) {
		if r = j.records.undoer(undoer); r == nil {
			return thread.Invalidf("Rewind %d has been undone already, by rewind %d.", id, undoer.ID).WithRemedy("Undo that one to make it again.")
		}
	}
	if r.Cut != 0 && len(r.Markers) > 0 && len(j.shownMarkers(r)) == 0 || r.Omit != nil && j.turns[r.Omit.Turn].Cut {
		return thread.Invalidf("A later rewind has put aside the place where rewind %d was made.", id).WithRemedy("Undo the later one first.")
	}
	if r.Adopts {
		j.enterProject()
	}
	j.record.Undoes, j.record.Subject, j.record.Depth, j.record.KeepFiles = r.ID, r.Subject, r.Depth+1, r.KeepFiles
	j.record.Label = []string{"Undid ", "Redid "}[r.Depth%2] + r.Subject
	for _, w := range r.Writes {
		j.edits[w.Path] = []*edit{{turn: noTurn, old: w.Old, new: w.New}}
	}
	if r.Omit != nil {
		j.aimOmit(omit{Turn: r.Omit.Turn, Omitted: !r.Omit.Omitted})
	}
	if j.record.Uncut = r.Cut; r.Cut == 0 {
		return nil
	}
	j.plan.Conversation = "The conversation will be as it was before."
	if added := j.shownFrom(r.Turns); added > 0 {
		j.plan.Conversation += fmt.Sprintf(" %s made since will be put aside.", thread.Count(added, "turn"))
	}
	return j.addTurns(span{first: r.Turns, end: len(j.turns)})
}
