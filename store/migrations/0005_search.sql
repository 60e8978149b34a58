-- The items that are in the index, with a digest of the text that they had then.
CREATE TABLE search_items (
  item   INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  digest INTEGER NOT NULL
) STRICT;

-- A row's id is its item's, so the newest matches are read first.
-- Package fulltext makes the tokens, trigrams and words alike, so only a space separates them.
CREATE VIRTUAL TABLE search USING fts5 (
  tokens, content = '', contentless_delete = 1, detail = none,
  tokenize = "ascii tokenchars '!""#$%&''()*+,-./:;<=>?@[\]^_`{|}~'"
);

CREATE TRIGGER search_item_deleted AFTER DELETE ON search_items BEGIN
  DELETE FROM search WHERE rowid = old.item;
END;

INSERT INTO search_items SELECT id, 0 FROM items WHERE NOT open ORDER BY id;
INSERT INTO search (rowid, tokens)
SELECT items.id, item_tokens(iif(items.data ->> 'clipped', item_bodies.data, items.data), thread, project)
FROM items CROSS JOIN threads ON threads.id = thread LEFT JOIN item_bodies ON item = items.id WHERE NOT open ORDER BY items.id;
