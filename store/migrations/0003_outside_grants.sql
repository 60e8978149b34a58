-- A command can have two grants: one in the sandbox and one outside it.
CREATE TABLE old_grants AS SELECT * FROM grants;
DROP TABLE grants;
CREATE TABLE grants (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  thread  TEXT NOT NULL, -- empty for the whole project
  kind    TEXT NOT NULL,
  pattern TEXT NOT NULL,
  outside INTEGER NOT NULL DEFAULT 0,
  UNIQUE (project, thread, kind, pattern, outside)
) STRICT;
INSERT INTO grants SELECT *, 0 FROM old_grants;
DROP TABLE old_grants;
