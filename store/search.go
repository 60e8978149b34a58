package store

import (
	"math"
	"strconv"

	"reins/store/fulltext"
	"reins/thread"
)

// SearchFilter picks closed items by their text. Empty fields but Text match all.
type SearchFilter struct {
	// Text is plain text; see fulltext.Query. A blank one finds nothing.
	Text    string
	Project string
	Thread  string
	// Calls leaves out all but tool calls.
	Calls bool
	// Cursor continues a search.
	Cursor string
}

// Hit is an item that a search found.
type Hit struct {
	Thread      string          `json:"thread"`
	ThreadTitle string          `json:"threadTitle"`
	Project     string          `json:"project"`
	Item        int64           `json:"item"`
	Kind        thread.ItemKind `json:"kind"`
	// Tool is the kind of a tool call.
	Tool    thread.ToolKind  `json:"tool,omitempty"`
	At      int64            `json:"at"`
	Snippet fulltext.Snippet `json:"snippet"`
}

// One page of a search checks at most this many candidates, and stops once it has read this many bytes of them.
const (
	pageCandidates = 300
	pageBytes      = 1 << 20
)

// expression brings the index up to date, and returns the query for `search MATCH ?`, whose rowids are the ids of the items that may match.
// Only fulltext.Query.Find tells which of them do.
func (s *Store) expression(f SearchFilter, query fulltext.Query) (string, error) {
	s.catchUp()
	scopes, err := s.placeScopes(f.Thread, f.Project)
	if f.Calls {
		scopes = append(scopes, callScope)
	}
	return query.Expression(scopes...), err
}

// Search returns up to limit hits, newest first, and the cursor for the rest if there may be more.
// The work of one call is bounded, so a page can be short, even empty, and still have a cursor.
func (s *Store) Search(filter SearchFilter, limit int) (hits []Hit, next string, err error) {
	query := fulltext.Parse(filter.Text)
	hits, next, err = s.searchPage(filter, query.Rough(), limit)
	if next == "" || 4*len(hits) >= limit || query.Expression() == query.Rough().Expression() {
		return hits, next, err
	}
	// Too few of the rough candidates match, so the long word is a rare one, and cheap to ask for.
	filter.Cursor = next
	rest, next, err := s.searchPage(filter, query, limit-len(hits))
	return append(hits, rest...), next, err
}

func (s *Store) searchPage(filter SearchFilter, query fulltext.Query, limit int) (hits []Hit, next string, err error) {
	before := int64(math.MaxInt64)
	if filter.Cursor != "" {
		if before, err = strconv.ParseInt(filter.Cursor, 10, 64); err != nil {
			return nil, "", thread.Invalidf("`%s` is not a cursor from an earlier page.", filter.Cursor)
		}
	}
	hits = []Hit{}
	if query.Empty() {
		return hits, "", nil
	}
	most := min(2*limit+20, pageCandidates)
	expression, err := s.expression(filter, query)
	if err != nil {
		return nil, "", err
	}
	ids, err := all[int64](s, "SELECT rowid FROM search WHERE search MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?", expression, before, most+1)
	read := 0
	for i, id := range ids {
		if i > 0 && (len(hits) >= limit || i == most || read > pageBytes) {
			return hits, strconv.FormatInt(ids[i-1], 10), nil
		}
		found, err := s.candidate(id, filter)
		if err != nil {
			return nil, "", err
		}
		hit, item := found.Hit, found.Whole
		text := fulltext.Of(item)
		read += len(text.Commands) + len(text.Prose)
		if item.Call != nil {
			hit.Tool, read = item.Call.Kind, read+len(item.Call.Output)+len(item.Call.Input)
		}
		var matches bool
		if hit.Snippet, matches = query.Find(text); matches {
			hit.Item, hit.Kind, hit.At = item.Seq, item.Kind, item.At
			hits = append(hits, hit)
		}
	}
	return hits, "", err
}

type candidate struct {
	Hit   Hit
	Whole thread.Item
}

// candidate returns the item with an id; the zero item if it is gone, cut or outside the filter's thread or project.
func (s *Store) candidate(id int64, filter SearchFilter) (candidate, error) {
	return first[candidate](s, `SELECT '{"Hit":' || json_object('thread', threads.id, 'project', project, 'threadTitle', threads.data ->> 'title')
			|| ',"Whole":' || `+wholeItem+` || '}'
		FROM items JOIN threads ON threads.id = thread LEFT JOIN item_bodies ON item_bodies.item = items.id
		WHERE items.id = ? AND seq > 0 AND ? IN ('', thread) AND ? IN ('', project)`, id, filter.Thread, filter.Project)
}
