-- Longer JSON is kept here, compressed with DEFLATE, and data is then empty.
ALTER TABLE item_bodies ADD COLUMN deflated BLOB;
ALTER TABLE journal ADD COLUMN deflated BLOB;
DROP VIEW pending_tokens; -- It knows only data.
