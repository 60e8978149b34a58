package store

import (
	"database/sql/driver"
	"encoding/json"
	"hash/crc32"
	"sync"

	"modernc.org/sqlite"

	"reins/store/fulltext"
	"reins/thread"
)

// callScope narrows a search to tool calls, as the id of a thread or project narrows it to that.
const callScope = "tool calls"

func itemTokens(item thread.Item, text fulltext.Text, threadID, project string) string {
	if item.Call != nil {
		return text.Tokens(threadID, project, callScope)
	}
	return text.Tokens(threadID, project)
}

// registerFunctions gives SQL item_tokens(whole item, thread, project), by which a migration fills the index.
var registerFunctions = sync.OnceValue(func() error {
	return sqlite.RegisterDeterministicScalarFunction("item_tokens", 3, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		data, _ := args[0].(string)
		threadID, _ := args[1].(string)
		project, _ := args[2].(string)
		var item thread.Item
		_ = json.Unmarshal([]byte(data), &item) // A damaged item must not keep the database from opening.
		return itemTokens(item, fulltext.Of(item), threadID, project), nil
	})
})

// indexItems makes saved items searchable once they are closed.
func (t *tx) indexItems(threadID string, items []thread.Item) {
	var rows [][]any
	for _, item := range items {
		if item.Open() {
			continue
		}
		text := fulltext.Of(item)
		digest := int64(crc32.ChecksumIEEE([]byte(text.Commands + "\x00" + text.Prose)))
		var id, indexed int64
		var project string
		t.scan(`SELECT items.id, project, coalesce(digest, -1) FROM items JOIN threads ON threads.id = thread
			LEFT JOIN search_items ON item = items.id WHERE thread = ? AND seq = ?`, []any{threadID, item.Seq}, &id, &project, &indexed)
		if indexed == digest {
			continue
		}
		if indexed >= 0 {
			t.addTokens(rows)
			rows = nil
			t.exec("DELETE FROM search_items WHERE item = ?", id)
		}
		t.exec("INSERT INTO search_items VALUES (?, ?)", id, digest)
		rows = append(rows, []any{id, itemTokens(item, text, threadID, project)})
	}
	t.addTokens(rows)
}

// addTokens takes many rows at once, because FTS5 writes a segment whenever another statement comes between them.
func (t *tx) addTokens(rows [][]any) {
	for _, row := range rows {
		t.exec("INSERT INTO search (rowid, tokens) VALUES (?, ?)", row...)
	}
}
