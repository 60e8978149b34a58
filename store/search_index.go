package store

import (
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"hash/crc32"
	"time"

	"github.com/tidwall/gjson"
	"modernc.org/sqlite"

	"reins/store/fulltext"
	"reins/thread"
)

// callScope narrows a search to tool calls, as the id of a thread or project narrows it to that.
const callScope = "tool calls"

func init() { sqlite.MustRegisterDeterministicScalarFunction("item_tokens", 4, itemTokens) }

// itemTokens is given a whole item, its thread, its project, and the backend of a call.
func itemTokens(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	data, _ := args[0].(string)
	threadID, _ := args[1].(string)
	project, _ := args[2].(string)
	var item thread.Item
	_ = json.Unmarshal([]byte(data), &item) // A damaged item must not keep the database from opening.
	scopes := []string{threadID, project}
	if call := item.Call; call != nil {
		backend, _ := args[3].(string)
		scopes = append(append(scopes, callScope), callScopes(backend, cmp.Or(call.Kind, thread.ToolOther), call.Outcome, len(call.Paths) > 0)...)
	}
	return fulltext.Of(item).Tokens(scopes...), nil
}

// Indexing one item costs several times more than saving it, so a save leaves that for later.
const (
	indexDelay = time.Second
	// indexBatch is about how many bytes are indexed in one transaction, which is all that another write may have to wait for.
	indexBatch = 2 << 20
)

// indexItems marks saved items to be made searchable once they are closed.
func (t *tx) indexItems(threadID string, items []thread.Item) {
	s := t.store
	for _, item := range items {
		if item.Open() {
			continue
		}
		text, outcome := fulltext.Of(item), ""
		if item.Call != nil {
			outcome = string(item.Call.Kind) + string(item.Call.Outcome)
		}
		t.exec(`INSERT INTO search_items SELECT id, ?, 1 FROM items WHERE thread = ? AND seq = ?
			ON CONFLICT DO UPDATE SET digest = excluded.digest, pending = 1 WHERE digest != excluded.digest`,
			crc32.ChecksumIEEE([]byte(text.Commands+"\x00"+text.Prose+outcome)), threadID, item.Seq)
		s.backlog.Add(int64(len(text.Commands) + len(text.Prose)))
		if s.indexDue.CompareAndSwap(false, true) {
			time.AfterFunc(indexDelay, func() {
				s.indexDue.Store(false)
				s.catchUp()
			})
		}
	}
}

// keepPace has a large backlog indexed beside the caller. It waits for the one before, so that an import cannot outrun the index.
func (s *Store) keepPace() {
	if backlog := s.backlog.Load(); backlog > indexBatch && s.backlog.CompareAndSwap(backlog, 0) {
		s.indexing.Lock()
		go func() {
			defer s.indexing.Unlock()
			s.catchUpLocked()
		}()
	}
}

// catchUp indexes what is pending. If it cannot, as on a full disk, that stays pending, and the rest can still be found.
func (s *Store) catchUp() {
	s.indexing.Lock()
	defer s.indexing.Unlock()
	s.backlog.Store(0)
	s.catchUpLocked()
}

func (s *Store) catchUpLocked() {
	for {
		entries, more, err := s.pendingEntries()
		if err != nil || entries == "" {
			return
		}
		// An item that has changed or gone meanwhile is passed over. One statement takes all, as FTS5 writes a segment for each.
		const current = " FROM json_each(?) CROSS JOIN search_items ON item = value ->> 0 AND digest = value ->> 1"
		err = s.write(false, func(t *tx) {
			t.exec("INSERT OR REPLACE INTO search (rowid, tokens) SELECT item, value ->> 2"+current, entries)
			t.exec("UPDATE search_items SET pending = 0 WHERE item IN (SELECT item"+current+")", entries)
			// A merge of the index frees as many pages as it writes. A reclaim would miss a page that moved meanwhile.
			if s.reclaimer.turn.TryLock() {
				defer s.reclaimer.turn.Unlock()
				t.giveBackPages()
			}
		})
		if err != nil || !more {
			return
		}
	}
}

// pendingEntries returns a batch as a JSON list of [item, digest, tokens], or "". Making the tokens holds up no write.
func (s *Store) pendingEntries() (entries string, more bool, err error) {
	const page = 16
	var list []byte
	for after := int64(0); ; {
		rows, err := all[json.RawMessage](s, `SELECT json_array(items.id, digest,
				item_tokens(`+wholeItem+`, thread, project,
					(SELECT backend FROM calls JOIN call_groups ON call_groups.id = call_group WHERE calls.item = items.id)))
			FROM search_items INDEXED BY search_items_pending CROSS JOIN items ON items.id = search_items.item CROSS JOIN threads ON threads.id = thread
			LEFT JOIN item_bodies ON item_bodies.item = items.id WHERE pending AND search_items.item > ? ORDER BY search_items.item LIMIT ?`, after, page)
		for _, row := range rows {
			list, after = append(append(list, ','), row...), gjson.GetBytes(row, "0").Int()
		}
		if err != nil || list == nil {
			return "", false, err
		}
		if more = len(rows) == page; !more || len(list) > indexBatch {
			return "[" + string(list[1:]) + "]", more, nil
		}
	}
}
