-- The closed items, with a digest of their text, by which a save that leaves it alone costs no indexing.
CREATE TABLE search_items (
  item    INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  digest  INTEGER NOT NULL,
  pending INTEGER NOT NULL -- that text is not in the index yet
) STRICT;
CREATE INDEX search_items_pending ON search_items (item) WHERE pending;

-- A row's id is its item's, so the newest matches are read first.
-- Package fulltext makes the tokens, trigrams and words alike, so only a space separates them.
CREATE VIRTUAL TABLE search USING fts5 (
  tokens, content = '', contentless_delete = 1, detail = none,
  tokenize = "ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);

CREATE TRIGGER search_item_deleted AFTER DELETE ON search_items BEGIN
  DELETE FROM search WHERE rowid = old.item;
END;

CREATE VIEW pending_tokens AS
SELECT items.id, item_tokens(iif(items.data ->> 'clipped', item_bodies.data, items.data), thread, project,
  (SELECT backend FROM calls JOIN call_groups ON call_groups.id = call_group WHERE calls.item = items.id))
FROM search_items INDEXED BY search_items_pending CROSS JOIN items ON items.id = search_items.item CROSS JOIN threads ON threads.id = thread
LEFT JOIN item_bodies ON item_bodies.item = items.id WHERE pending ORDER BY search_items.item;

INSERT INTO search_items SELECT id, 0, 1 FROM items WHERE NOT open ORDER BY id;
INSERT INTO search (rowid, tokens) SELECT * FROM pending_tokens;
UPDATE search_items SET pending = 0;
