package store

import (
	"encoding/json"
	"slices"

	"reins/store/fulltext"
	"reins/thread"
)

// searchWork bounds one search of calls. A candidate costs 1; one whose output must be read costs more, by its size.
const searchWork = 1000

// callScopes names what the index can narrow calls by. Empty values name nothing.
func callScopes(backend string, kind thread.ToolKind, outcome thread.Outcome, hasPaths bool) (scopes []string) {
	for i, value := range []string{backend, string(kind), string(outcome)} {
		if value != "" {
			scopes = append(scopes, []string{"backend ", "kind ", "outcome "}[i]+value)
		}
	}
	if hasPaths {
		scopes = append(scopes, "with paths")
	}
	return scopes
}

func (f CallFilter) searches() bool { return !fulltext.Parse(f.File + " " + f.Text).Empty() }

// searchCalls returns up to limit calls that match a filter with a text or file, newest first, and the cursor for the rest.
func (s *Store) searchCalls(f CallFilter, cursor int64, limit int) (marks []mark, next int64, err error) {
	file, text := fulltext.Parse(f.File), fulltext.Parse(f.Text)
	most := min(10*limit, searchWork)
	ids, err := s.callCandidates(f, file, text, cursor, most+1)
	work := 0
	for chunk := range slices.Chunk(ids[:min(len(ids), most)], 50) {
		rows, err := all[struct {
			mark
			Title, Paths string
		}](s, `SELECT json_object('ID', item, 'Outcome', outcome, 'Title', title, 'Paths', paths) FROM calls CROSS JOIN call_groups ON id = call_group
			WHERE item IN (SELECT value FROM json_each(?5)) AND ?6 IN ('', thread) AND `+inGroups+" ORDER BY item DESC", f.groupArgs(jsonList(chunk), f.Thread)...)
		if err != nil {
			return nil, 0, err
		}
		for _, row := range rows {
			if len(marks) == limit || work >= searchWork {
				return marks, row.ID + 1, nil
			}
			work += 1 + (len(row.Title)+len(row.Paths))/300
			if !holds(file, thread.Item{Call: &thread.ToolCall{Title: row.Paths}}) {
				continue
			}
			if !holds(text, thread.Item{Call: &thread.ToolCall{Title: row.Title, Paths: []string{row.Paths}}}) {
				whole, err := first[json.RawMessage](s, selectWhole+"WHERE id = ?", row.ID)
				if err != nil {
					return nil, 0, err
				}
				work += 3 + len(whole)/300
				if item := (thread.Item{}); json.Unmarshal(whole, &item) != nil || !holds(text, item) {
					continue
				}
			}
			marks = append(marks, row.mark)
		}
	}
	if len(ids) > most {
		next = ids[most-1]
	}
	return marks, next, err
}

func holds(query fulltext.Query, item thread.Item) bool {
	if query.Empty() {
		return true
	}
	_, found := query.Find(fulltext.Of(item))
	return found
}

// callCandidates returns the newest calls that may match: those that the index names, and the running ones, which it lacks.
func (s *Store) callCandidates(f CallFilter, file, text fulltext.Query, cursor int64, limit int) ([]int64, error) {
	s.catchUp()
	expression, err := s.callExpression(f, file, text, cursor != 0)
	if err != nil {
		return nil, err
	}
	from, to := f.span(cursor)
	ids, err := all[int64](s, "SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? AND rowid < ? ORDER BY rowid DESC LIMIT ?", expression, from, to, limit)
	if err != nil {
		return nil, err
	}
	running, err := s.runningCalls(f, cursor)
	ids = append(ids, running...)
	slices.Sort(ids)
	slices.Reverse(ids)
	return slices.Compact(ids), err
}

// callExpression returns the query for the index, where a token costs as much as it is common.
// So a first try leaves out the scopes that many calls have, and only a search that has to go on is strict.
func (s *Store) callExpression(f CallFilter, file, text fulltext.Query, strict bool) (string, error) {
	if !strict {
		common, err := first[[4]int](s, `SELECT json_array(avg(project = ?1) > 0.25, avg(backend = ?2) > 0.25, avg(kind = ?3) > 0.25, avg(outcome = ?4) > 0.25)
			FROM (SELECT call_group FROM calls ORDER BY item DESC LIMIT 500) JOIN call_groups ON id = call_group`, f.groupArgs()...)
		if err != nil {
			return "", err
		}
		for i, value := range []*string{&f.Project, &f.Backend, (*string)(&f.Kind), (*string)(&f.Outcome)} {
			if common[i] == 1 {
				*value = ""
			}
		}
		text = text.Rough()
	}
	scopes := callScopes(f.Backend, f.Kind, f.Outcome, strict && !file.Empty())
	if strict && len(scopes) == 0 {
		scopes = []string{callScope}
	}
	place, err := s.placeScopes(f.Thread, f.Project)
	switch scopes = append(scopes, place...); {
	case err != nil:
		return "", err
	case file.Empty():
		return text.Expression(scopes...), nil
	case text.Empty():
		return file.InCommands(scopes...), nil
	}
	return file.InCommands() + " AND " + text.Expression(scopes...), nil
}

// runningCalls returns the ids of those that match, whatever the filter's text and file.
func (s *Store) runningCalls(f CallFilter, cursor int64) ([]int64, error) {
	from, to := f.span(cursor)
	return all[int64](s, `SELECT item FROM items INDEXED BY items_open CROSS JOIN calls ON item = items.id CROSS JOIN call_groups ON call_groups.id = call_group
		WHERE open AND outcome = 'running' AND item >= ?5 AND item < ?6 AND ?7 IN ('', calls.thread) AND `+
		"?1 IN ('', project) AND ?2 IN ('', backend) AND ?3 IN ('', call_groups.kind) AND ?4 IN ('', outcome)", f.groupArgs(from, to, f.Thread)...)
}
