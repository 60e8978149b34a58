package store

import (
	"cmp"
	"database/sql/driver"
	"encoding/json"
	"hash/crc32"
	"sync"
	"time"

	"modernc.org/sqlite"

	"reins/store/fulltext"
	"reins/thread"
)

// callScope narrows a search to tool calls, as the id of a thread or project narrows it to that.
const callScope = "tool calls"

// registerFunctions gives SQL item_tokens(whole item, thread, project, backend of a call).
var registerFunctions = sync.OnceValue(func() error {
	return sqlite.RegisterDeterministicScalarFunction("item_tokens", 4, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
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
	})
})

// Indexing one item costs several times more than saving it, so a step leaves that for later.
const (
	indexDelay = time.Second
	// bulkItems is how many in a batch make it an import, which is indexed at once so that no backlog grows.
	bulkItems = 64
)

// indexItems makes saved items searchable once they are closed.
func (t *tx) indexItems(threadID string, items []thread.Item) {
	closed := 0
	for _, item := range items {
		if item.Open() {
			continue
		}
		closed++
		text, outcome := fulltext.Of(item), ""
		if item.Call != nil {
			outcome = string(item.Call.Kind) + string(item.Call.Outcome)
		}
		t.exec(`INSERT INTO search_items SELECT id, ?, 1 FROM items WHERE thread = ? AND seq = ?
			ON CONFLICT DO UPDATE SET digest = excluded.digest, pending = 1 WHERE digest != excluded.digest`,
			crc32.ChecksumIEEE([]byte(text.Commands+"\x00"+text.Prose+outcome)), threadID, item.Seq)
	}
	if s := t.store; closed >= bulkItems {
		t.indexPending()
	} else if closed > 0 && s.indexDue.CompareAndSwap(false, true) {
		time.AfterFunc(indexDelay, func() {
			s.indexDue.Store(false)
			s.catchUp()
		})
	}
}

func (t *tx) indexPending() {
	t.exec("INSERT OR REPLACE INTO search (rowid, tokens) SELECT * FROM pending_tokens")
	t.exec("UPDATE search_items INDEXED BY search_items_pending SET pending = 0 WHERE pending")
}

// catchUp indexes what is pending. If it cannot, as on a full disk, that stays pending, and the rest can still be found.
func (s *Store) catchUp() {
	if pending, _ := first[bool](s, "SELECT 'true' FROM search_items INDEXED BY search_items_pending WHERE pending LIMIT 1"); pending {
		_ = s.write(false, (*tx).indexPending)
	}
}
