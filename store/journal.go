package store

import (
	"encoding/json"
	"slices"
	"strings"
)

// Journal is one thread's append-only list of JSON values. It has one writer at a time.
type Journal struct {
	store  *Store
	thread string
	// Subagent is the Seq of the call that started the subagent whose journal this is, or 0.
	Subagent int64
}

// journalSpan is how many positions a journal has. A subagent's lie above its thread's own, so a position names its journal too.
const journalSpan = 1 << 26

func (s *Store) Journal(threadID string) Journal { return Journal{s, threadID, 0} }

// Of returns the journal of one of the thread's subagents.
func (j Journal) Of(call int64) Journal { return Journal{j.store, j.thread, call} }

// Holding returns that of the thread's journals which a position belongs to.
func (j Journal) Holding(position int64) Journal { return j.Of(position / journalSpan) }

func (j Journal) base() int64 { return j.Subagent * journalSpan }

// Append adds entries, all or none, and returns the position of the last. Positions are consecutive.
func (j Journal) Append(entries ...json.RawMessage) (position int64, err error) {
	err = j.store.write(false, func(t *tx) {
		// A reader would have to load its pages again, as after every write.
		position = max(t.number(selectEnd, j.thread, j.base(), j.base()+journalSpan), j.base())
		for _, entry := range entries {
			position++
			data, packed := string(entry), any(nil)
			if !strings.HasPrefix(data, `{"step":`) { // Queries look into those.
				data, packed = deflated(data)
			}
			t.exec("INSERT INTO journal VALUES (?, ?, ?, ?)", j.thread, position, data, packed)
		}
	})
	return position, err
}

// Read returns the entries from one position to another, both included.
func (j Journal) Read(from, to int64) ([]json.RawMessage, error) {
	return all[json.RawMessage](j.store, "SELECT ifnull(inflate(deflated), data) FROM journal WHERE thread = ? AND position BETWEEN ? AND ? ORDER BY position", j.thread, from, to)
}

const selectEnd = "SELECT ifnull(max(position), 0) FROM journal WHERE thread = ? AND position > ? AND position < ?"

// End returns the last position, or 0.
func (j Journal) End() (int64, error) {
	return first[int64](j.store, selectEnd, j.thread, j.base(), j.base()+journalSpan)
}

// Steps returns the positions of the entries whose first field is "step".
func (j Journal) Steps() ([]int64, error) {
	return all[int64](j.store, `SELECT position FROM journal INDEXED BY journal_steps
		WHERE thread = ? AND position > ? AND position < ? AND substr(data, 1, 8) = '{"step":' ORDER BY position`, j.thread, j.base(), j.base()+journalSpan)
}

// CutSteps returns those of Steps that were taken in turns which have been put aside.
func (j Journal) CutSteps() (cut []int64, err error) {
	if found, err := first[bool](j.store, "SELECT 'true' FROM cut_turns WHERE thread = ? LIMIT 1", j.thread); !found {
		return nil, err
	}
	// A step belongs to the first turn that ends after it. Among the turns' ends, a cut one is -1 and any other 0.
	events, err := all[int64](j.store, `SELECT what FROM (
		SELECT position AS what, data ->> '$.step.at' AS at FROM journal INDEXED BY journal_steps WHERE thread = ?1 AND substr(data, 1, 8) = '{"step":' UNION ALL
		SELECT -1, data ->> 'endedAt' FROM cut_turns WHERE thread = ?1 UNION ALL
		SELECT 0, data ->> 'endedAt' FROM turns WHERE thread = ?1) WHERE at ORDER BY at, what <= 0, what`, j.thread)
	var steps []int64
	for _, what := range events {
		switch what {
		case -1:
			cut, steps = append(cut, steps...), nil
		case 0:
			steps = nil
		default:
			steps = append(steps, what)
		}
	}
	slices.Sort(cut)
	return cut, err
}
