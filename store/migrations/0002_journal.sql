-- What the built-in harness sent to its models, in order. Rows are only ever added.
CREATE TABLE journal (
  thread   TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  position INTEGER NOT NULL,
  data     TEXT NOT NULL,
  UNIQUE (thread, position)
) STRICT;
CREATE INDEX journal_steps ON journal (thread, position) WHERE substr(data, 1, 8) = '{"step":';
