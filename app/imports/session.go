package imports

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"sync"

	"reins/app/engine"
	"reins/backends"
	"reins/store"
	"reins/thread"
)

const rewoundNote = "The conversation was rewound outside Reins, so the agent no longer knows some of the turns above."

var errForked = errors.New("the session is a fork of one of Reins' own")

// intake is one reading of a session into its thread.
type intake struct {
	*Importer
	session
	ctx   context.Context
	tally *tally

	source store.Source
	// sent are the turns in which Reins had the session, and current means that the thread still has it.
	sent    []thread.Turn
	current bool
	// own holds while the turns are Reins' own. The thread of a fork takes those too.
	own, sawOwn, fork bool
	// sawLast means that the last turn taken is still on the live branch.
	sawLast, changed bool
	title            string

	// end is where the thread ends once pending is saved.
	end     engine.End
	pending engine.Outside
	bytes   int
}

// takeIn adds what is new in a session to its thread, which it makes if need be.
func (m *Importer) takeIn(ctx context.Context, s session, t *tally) (err error) {
	lock, _ := m.reading.LoadOrStore(s.Handle, &sync.Mutex{})
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	in := &intake{Importer: m, session: s, ctx: ctx, tally: t}
	if in.source, err = m.Store.Source(s.Handle); err != nil || in.source.Stamp == s.Stamp {
		return err
	}
	if in.source.Thread != "" {
		err = in.load()
	}
	if err == nil {
		err = thread.Safely(in.read)
	}
	if thread.IsProblem(err, thread.ProblemNotFound) { // The user deleted the thread.
		return nil
	}
	return err
}

func (in *intake) load() error {
	id := in.source.Thread
	if _, err := in.Store.Thread(id); err != nil {
		return err
	}
	record, err := in.Store.Record(id)
	for agent, kept := range record.Sessions {
		if kept.Handle == in.Handle {
			in.agent, in.current = agent, true
		}
	}
	var sentErr, endErr error
	in.sent, sentErr = in.Store.SentTurns(id, in.agent)
	in.end, endErr = in.Engine.End(id)
	in.pending.After = in.end
	return errors.Join(err, sentErr, endErr)
}

func (in *intake) read() error {
	err := in.Read(in.ctx, in.take, in.tally.note)
	if errors.Is(err, errForked) {
		in.fork = true
		err = in.Read(in.ctx, in.take, in.tally.note)
	}
	if err == nil {
		err = in.flush()
	}
	if err != nil {
		return err
	}
	// A thread that Reins began has no title from an import, and so keeps its own.
	if before := in.source.Title; before != "" && in.title != "" && in.title != before {
		if err := in.Engine.Retitle(in.source.Thread, before, in.title); err != nil {
			return err
		}
		in.source.Title = in.title
	}
	in.source.Stamp = in.Stamp
	return in.Store.Save(store.Batch{ThreadID: in.source.Thread, Intake: &store.Intake{Source: in.source}})
}

// take decides what of a turn is new.
func (in *intake) take(past *backends.PastTurn) error {
	in.title = thread.Headline(past.Title, 200)
	prompted := slices.ContainsFunc(past.Items, isUsers)
	// A turn that the harness began belongs to whoever had it running.
	in.own = past.Own || in.own && !prompted && past.Items[0].Kind != thread.ItemCompaction
	switch {
	case in.own && !in.fork:
		in.sawOwn = true
		return nil
	case in.source.Thread != "":
	case !prompted:
		return nil
	case in.sawOwn && !in.fork:
		return errForked
	case past.Dir == "":
		return errors.New("the session does not say in which folder it ran")
	default:
		if err := in.Projects.Receive("", past.Dir, func(project thread.Project) error { return in.create(project, past) }); err != nil {
			return err
		}
	}
	taken, err := in.Store.TakenItems(past.Key)
	if err != nil {
		return err
	}
	count, known := taken[in.source.Thread]
	// What a fork repeats was paid for once.
	if delete(taken, in.source.Thread); len(taken) > 0 || in.own {
		past.Usage, past.Spent = thread.Usage{}, nil
	}
	last := in.source.Last
	in.sawLast = in.sawLast || last.Key == "" || last.Key == past.Key
	switch {
	case last.Key == past.Key && last.Extent == extentOf(past):
		return nil
	case last.Key == past.Key && in.current && in.end == (engine.End{Turn: last.Turn, Seq: last.Through}) && len(past.Items) > last.Skipped:
		return in.land(past, last)
	case count >= len(past.Items) || in.wasSent(past.Items[count].At):
		return nil
	case !in.current:
		in.tally.note(backends.Flaw{Path: in.Path, Cause: "Its new turns were left out: its thread has gone on in another session."})
		return nil
	case !known && !in.sawLast:
		in.sawLast, in.end.Seq = true, in.end.Seq+1
		in.pending.Items = append(in.pending.Items, thread.Item{Seq: in.end.Seq, Turn: in.end.Turn, At: past.StartedAt, Kind: thread.ItemNotice, Text: rewoundNote})
	}
	return in.land(past, store.Landing{Key: past.Key, Turn: in.end.Turn + 1, After: in.end.Seq, Through: in.end.Seq, Skipped: count})
}

func isUsers(item *backends.PastItem) bool {
	return item.Kind == thread.ItemUser || item.Call != nil && item.Call.Own
}

// wasSent covers the turns of Reins that bear no mark, such as a compaction.
func (in *intake) wasSent(at int64) bool {
	return slices.ContainsFunc(in.sent, func(turn thread.Turn) bool { return turn.StartedAt <= at && at <= cmp.Or(turn.EndedAt, at) })
}

// create saves an empty thread. Its model and mode are the defaults, whatever the session's were.
func (in *intake) create(project thread.Project, first *backends.PastTurn) error {
	words := first.Items[slices.IndexFunc(first.Items, isUsers)].Item
	if words.Call != nil {
		words.Text = words.Call.Title
	}
	at := cmp.Or(first.StartedAt, in.ModifiedAt)
	created := thread.Thread{
		ID: strings.ToLower(rand.Text()[:12]), Project: project.ID, Workspace: project.Path,
		Title:    cmp.Or(in.title, engine.ProvisionalTitle(thread.Message{Text: words.Text}), "Image"),
		Settings: thread.Settings{Backend: in.agent, Mode: thread.ModeAsk},
		Status:   thread.StatusIdle, Archived: in.Archived, CreatedAt: at, UpdatedAt: at,
	}
	in.source.Thread, in.source.Title, in.current, in.changed = created.ID, created.Title, true, true
	record := store.Record{Sessions: map[string]store.Session{in.agent: {Handle: in.Handle}}}
	err := in.Store.Save(store.Batch{ThreadID: created.ID, Thread: &created, Record: &record, Intake: &store.Intake{Source: in.source}})
	if err == nil {
		in.tally.Added++
	}
	return err
}
