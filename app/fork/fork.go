// Package fork copies a thread, through one of its turns, into a new one that owes nothing to it afterwards.
package fork

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"reins/store"
	"reins/thread"
)

const (
	// A batch ends at so many items or bytes, so that a long copy never holds up the threads that run.
	batchItems = 200
	batchBytes = 2 << 20

	titleMark = " (fork)"
)

// Plan says what to copy, and where to.
type Plan struct {
	From thread.Thread
	// Through is the last turn to copy.
	Through int
	// AsThen means that the fork has the files as that turn left them, so the rewinds made since are nothing to it.
	AsThen bool
	// To has the new thread's id, project, workspace and settings.
	To thread.Thread
	// Notice, if set, is told to its agent.
	Notice string
	// Equip runs once the new thread is saved, before it counts as whole.
	Equip func(thread.Thread) error
}

// Title names the fork of a thread.
func Title(origin thread.Thread) string {
	return thread.Headline(cmp.Or(strings.TrimSuffix(origin.Title, titleMark), "Untitled"), 180) + titleMark
}

// Finished returns the turn from which to fork, or a problem if it cannot be.
func Finished(db *store.Store, threadID string, number int) (thread.Turn, error) {
	turn, err := db.Turn(threadID, number)
	if turn.Status == thread.TurnRunning {
		err = thread.Problemf(thread.ProblemConflict, "Turn %d is still running.", number).WithRemedy("Wait for it, or fork from an earlier turn.")
	}
	return turn, err
}

// Copy saves the fork whole or not at all. Until its last batch it is marked partial, so the next server deletes what a crash left.
func Copy(ctx context.Context, db *store.Store, plan Plan) (thread.Thread, error) {
	c := &copier{Plan: plan, ctx: ctx, db: db}
	if err := db.Frozen(c.copy); err != nil {
		return thread.Thread{}, errors.Join(err, db.DeleteThread(plan.To.ID))
	}
	return c.To, nil
}

type copier struct {
	Plan
	ctx context.Context
	db  *store.Store
	// end is how the last turn ended, if the fork is as of then.
	end   store.Ending
	batch store.Batch
	bytes int
}

func (c *copier) flush() error {
	c.batch.ThreadID = c.To.ID
	err := cmp.Or(c.ctx.Err(), c.db.Save(c.batch))
	c.batch, c.bytes = store.Batch{}, 0
	return err
}

func (c *copier) copy(origin *store.Store) error {
	last, err := Finished(origin, c.From.ID, c.Through)
	if err != nil {
		return err
	}
	if c.AsThen {
		if c.end, err = origin.Ending(c.From.ID, c.Through); err != nil {
			return err
		}
	}
	now := time.Now().UnixMilli()
	c.To.Title, c.To.Status, c.To.CreatedAt, c.To.UpdatedAt = Title(c.From), last.Status.Leaves(), now, now
	hidden := c.To
	hidden.Archived = true
	c.batch.Thread, c.batch.Record = &hidden, &store.Record{Unsettled: true, Partial: true}
	state, err := c.copyTurns(origin)
	if err != nil {
		return err
	}
	seq, err := c.copyItems(origin)
	if err == nil {
		err = c.Equip(c.To)
	}
	if err != nil {
		return err
	}
	record := store.Record{State: state, Sessions: map[string]store.Session{}}
	if state.Agent != "" {
		record.Sessions[state.Agent] = store.Session{Rewound: true}
	}
	text := fmt.Sprintf("Forked after turn %d of “%s”", c.Through, cmp.Or(c.From.Title, "Untitled"))
	c.batch.Items = append(c.batch.Items, thread.Item{Seq: seq + 1, Turn: c.Through, At: now, Kind: thread.ItemNotice, Text: text, From: c.From.ID})
	if c.Notice != "" {
		c.batch.Items = append(c.batch.Items, thread.Item{Seq: seq + 2, Turn: c.Through, At: now, Kind: thread.ItemNotice, Text: c.Notice, Told: true})
		record.Untold = []int64{seq + 2}
	}
	c.batch.Thread, c.batch.Record, c.batch.Synced = &c.To, &record, true
	return c.flush()
}

// copyTurns leaves their spending with the origin, and returns the state after the last.
func (c *copier) copyTurns(origin *store.Store) (state thread.State, err error) {
	turns, err := origin.Turns(c.From.ID)
	veil, veilErr := origin.Veil(c.From.ID)
	if err := cmp.Or(err, veilErr); err != nil {
		return state, err
	}
	if c.end.Turn != 0 {
		then := store.Veil{}
		for _, number := range c.end.Omitted {
			then[number] = cmp.Or(veil[number], c.To.CreatedAt)
		}
		veil = then
	}
	for _, turn := range slices.DeleteFunc(turns, func(turn thread.Turn) bool { return turn.Number > c.Through }) {
		ending, err := origin.Ending(c.From.ID, turn.Number)
		if err != nil {
			return state, err
		}
		turn.Usage, turn.Spent, turn.OmittedAt, ending.Mark = thread.Usage{}, nil, veil[turn.Number], ""
		state = thread.State{Agent: turn.Settings.Backend}
		if c.batch.Turns = append(c.batch.Turns, turn); ending.Turn != 0 {
			c.batch.Endings, state.Agent = append(c.batch.Endings, ending), ending.Agent
		}
		if slices.Equal(ending.Omitted, veil.Through(turn.Number)) {
			state.Checklist = ending.Checklist
		}
	}
	state.Stale = state.Agent != ""
	return state, c.flush()
}

// copyItems keeps their Seqs, which handoffs and summaries name, and returns the last.
func (c *copier) copyItems(origin *store.Store) (last int64, err error) {
	for item, err := range origin.Walk(c.From.ID, 1, math.MaxInt64) {
		if err == nil && item.Turn > c.Through {
			continue // A subagent of an earlier turn may have worked on.
		}
		if c.end.Turn != 0 && item.Seq > c.end.Seq && item.Rewind.Label != "" {
			continue
		}
		if err == nil {
			item, err = origin.Whole(c.From.ID, item)
		}
		if err != nil {
			return 0, err
		}
		item.Settle()
		item.Copied, last = true, item.Seq
		for _, attachment := range item.Attachments {
			c.batch.Shares = append(c.batch.Shares, store.Share{Attachment: attachment.ID, With: c.From.ID})
		}
		if c.bytes += len(item.Text) + len(item.Raw); item.Call != nil {
			c.bytes += len(item.Call.Input) + len(item.Call.Output)
		}
		if c.batch.Items = append(c.batch.Items, item); len(c.batch.Items) >= batchItems || c.bytes >= batchBytes {
			if err := c.flush(); err != nil {
				return 0, err
			}
		}
	}
	return last, nil
}
