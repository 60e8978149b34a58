package store

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"reins/thread"
)

// CallFilter picks tool calls. Empty fields match all.
type CallFilter struct {
	Thread  string `json:"thread,omitempty"`
	Project string `json:"project,omitempty"`
	// Backend is "user" for the user's own commands.
	Backend string          `json:"backend,omitempty"`
	Kind    thread.ToolKind `json:"kind,omitempty"`
	Outcome thread.Outcome  `json:"outcome,omitempty"`
	// File is part of a path that the call reads, edits or searches.
	File string `json:"file,omitempty"`
	// Text is plain text; see fulltext.Query.
	Text string `json:"text,omitempty"`
	// Since and Until count in whole seconds. Until is left out.
	Since int64 `json:"since,omitempty"`
	Until int64 `json:"until,omitempty"`
}

// CallEntry is a row of the tool history.
type CallEntry struct {
	// ID orders calls by time.
	ID          int64  `json:"id"`
	Thread      string `json:"thread"`
	ThreadTitle string `json:"threadTitle"`
	Workspace   string `json:"workspace"`
	Backend     string `json:"backend"`
	// Item lacks the call's input, output, patches and raw event.
	Item thread.Item `json:"item"`
}

// CallPage is a run of calls, newest first.
type CallPage struct {
	Calls []CallEntry `json:"calls,omitempty"`
	// Next continues the listing. The work for a text or file is bounded, so a short or empty page can have one.
	Next int64 `json:"next,omitempty"`
}

// mark is a call that a filter matched.
type mark struct {
	ID      int64
	Outcome thread.Outcome
}

// CheckCallFilter refuses a filter that names what does not exist.
func (s *Store) CheckCallFilter(f CallFilter) (err error) {
	if f.Thread != "" {
		_, err = s.Thread(f.Thread)
	} else if f.Project != "" {
		_, err = s.Project(f.Project)
	}
	return cmp.Or(err, oneOf("a kind of call", f.Kind, "shell read edit search web mcp agent other"),
		oneOf("an outcome", f.Outcome, "running ok failed denied interrupted"))
}

func oneOf[T ~string](what string, value T, known string) error {
	if names := strings.Fields(known); value != "" && !slices.Contains(names, string(value)) {
		return thread.Invalidf("`%s` is not %s.", value, what).WithRemedy("Use one of %s.", strings.Join(names, ", "))
	}
	return nil
}

// span returns the ids that the filter's times allow, below a cursor unless that is 0. The second is left out.
func (f CallFilter) span(cursor int64) (from, to int64) {
	if to = cmp.Or(cursor, math.MaxInt64); f.Until != 0 {
		to = min(to, firstID(f.Until))
	}
	return firstID(f.Since), to
}

// inGroups holds for the rows of call_groups that the first four arguments pick.
const inGroups = "?1 IN ('', project) AND ?2 IN ('', backend) AND ?3 IN ('', kind) AND ?4 IN ('', outcome)"

func (f CallFilter) groupArgs(more ...any) []any {
	return append([]any{f.Project, f.Backend, f.Kind, f.Outcome}, more...)
}

// Calls returns up to limit calls from a cursor on, which is 0 for the newest.
func (s *Store) Calls(filter CallFilter, cursor int64, limit int) (page CallPage, err error) {
	var ids []int64
	if filter.searches() {
		var marks []mark
		marks, page.Next, err = s.searchCalls(filter, cursor, limit)
		for _, found := range marks {
			ids = append(ids, found.ID)
		}
	} else if ids, err = s.listCalls(filter, cursor, limit+1); len(ids) > limit {
		ids, page.Next = ids[:limit], ids[limit-1]
	}
	if err != nil {
		return page, err
	}
	page.Calls, err = all[CallEntry](s, `SELECT json_object('id', item, 'thread', calls.thread, 'threadTitle', threads.data ->> 'title',
			'workspace', threads.data ->> 'workspace', 'backend', backend, 'item', json_remove(iif(seq > 0, items.data, json_set(items.data, '$.cut', json('true'))), '$.raw', '$.call.input', '$.call.output'))
		FROM calls CROSS JOIN call_groups ON call_groups.id = call_group CROSS JOIN items ON items.id = item CROSS JOIN threads ON threads.id = calls.thread
		WHERE item IN (SELECT value FROM json_each(?)) ORDER BY item DESC`, jsonList(ids))
	for _, row := range page.Calls {
		for i := range row.Item.Call.Diffs {
			row.Item.Call.Diffs[i].Patch = ""
		}
	}
	return page, err
}

// listCalls returns the ids of the newest calls that match, whatever the filter's text and file.
func (s *Store) listCalls(f CallFilter, cursor int64, limit int) ([]int64, error) {
	const (
		grouped = " AND call_group IN (SELECT id FROM call_groups WHERE " + inGroups + ")"
		inSpan  = " WHERE item >= ?5 AND item < ?6"
		newest  = " ORDER BY item DESC LIMIT ?7"
	)
	from, to := f.span(cursor)
	args := f.groupArgs(from, to, limit)
	switch {
	case f.Thread != "":
		return all[int64](s, "SELECT item FROM calls INDEXED BY calls_of_thread"+inSpan+grouped+" AND thread = ?8"+newest, append(args, f.Thread)...)
	case f.Project+f.Backend+string(f.Kind)+string(f.Outcome) == "":
		return all[int64](s, "SELECT item FROM calls"+inSpan+newest, args...)
	}
	// SQLite leaves each group at its first call that is too old for the page, so the cost is that of the groups, not of their calls.
	return all[int64](s, "SELECT item FROM calls INDEXED BY calls_of_group"+inSpan+grouped+newest, args...)
}

// CompleteTitles gives each call whose command was clipped the whole of it.
func (s *Store) CompleteTitles(calls []CallEntry) error {
	for _, row := range calls {
		if call := row.Item.Call; row.Item.Clipped && len(call.Title) > 4000 {
			whole, err := one[thread.Item](s, "such call", selectWhole+"WHERE id = ?", row.ID)
			if err != nil {
				return err
			}
			call.Title = whole.Call.Title
		}
	}
	return nil
}

// AllCalls yields every call that matches, newest first and with its whole title. It holds one page at a time.
func (s *Store) AllCalls(filter CallFilter) iter.Seq2[[]CallEntry, error] {
	return func(yield func([]CallEntry, error) bool) {
		for cursor := int64(0); ; {
			page, err := s.Calls(filter, cursor, 1000)
			if err == nil {
				err = s.CompleteTitles(page.Calls)
			}
			if cursor = page.Next; !yield(page.Calls, err) || err != nil || cursor == 0 {
				return
			}
		}
	}
}
