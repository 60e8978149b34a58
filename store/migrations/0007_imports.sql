-- Every session of a harness that a thread has had, made in Reins or imported.
-- A row outlives its thread, so that an import does not bring that back.
CREATE TABLE sources (
  handle TEXT PRIMARY KEY,
  thread TEXT NOT NULL, -- empty while the session has nothing to import
  data   TEXT NOT NULL
) STRICT;

INSERT OR IGNORE INTO sources
  SELECT data ->> 'handle', thread, '{}' FROM records WHERE data ->> 'handle' != ''
  UNION SELECT value ->> 'handle', thread, '{}' FROM records, json_each(data, '$.sessions') WHERE value ->> 'handle' != '';

-- The turns that a thread has taken from a session. A fork's session repeats its parent's keys.
CREATE TABLE source_turns (
  key    TEXT NOT NULL,
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  items  INTEGER NOT NULL, -- how many of its top-level items
  PRIMARY KEY (key, thread)
) STRICT, WITHOUT ROWID;
CREATE INDEX source_turns_of_thread ON source_turns (thread);
