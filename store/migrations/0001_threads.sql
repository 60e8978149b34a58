-- Each data column holds a value of package thread as JSON. The other columns are those that queries need.

CREATE TABLE projects (
  id   TEXT PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  data TEXT NOT NULL
) STRICT;

CREATE TABLE threads (
  id         TEXT PRIMARY KEY,
  project    TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  title_key  TEXT NOT NULL,    -- the title in lower case
  updated_at INTEGER NOT NULL,
  archived   INTEGER NOT NULL,
  prominent  INTEGER NOT NULL, -- busy, unread or pinned: listed however old it is
  data       TEXT NOT NULL
) STRICT;
CREATE INDEX threads_by_time ON threads (updated_at, id);
CREATE INDEX threads_by_project ON threads (project, archived, updated_at, id);
CREATE INDEX threads_prominent ON threads (updated_at) WHERE prominent AND NOT archived;

CREATE TABLE records (
  thread    TEXT PRIMARY KEY REFERENCES threads ON DELETE CASCADE,
  unsettled INTEGER NOT NULL, -- work is under way, which the next start must close if this server dies
  data      TEXT NOT NULL
) STRICT;
CREATE INDEX records_unsettled ON records (thread) WHERE unsettled;

CREATE TABLE turns (
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  number INTEGER NOT NULL,
  data   TEXT NOT NULL,
  PRIMARY KEY (thread, number)
) STRICT;

CREATE TABLE items (
  id     INTEGER PRIMARY KEY,
  thread TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  seq    INTEGER NOT NULL,
  turn   INTEGER NOT NULL,
  parent INTEGER NOT NULL,
  kind   TEXT NOT NULL,
  folds  INTEGER NOT NULL,
  open   INTEGER NOT NULL,
  data   TEXT NOT NULL, -- clipped
  UNIQUE (thread, seq)
) STRICT;
CREATE INDEX items_of_turn ON items (thread, turn, seq) WHERE parent = 0;
CREATE INDEX items_unfolded ON items (thread, seq) WHERE parent = 0 AND NOT folds;
CREATE INDEX items_nested ON items (thread, parent, seq) WHERE parent != 0;
CREATE INDEX items_open ON items (thread, seq) WHERE open;

-- The whole of each item that is clipped in items.
CREATE TABLE item_bodies (
  item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  data TEXT NOT NULL
) STRICT;

-- The commands that must not take effect twice, with what the user typed, for the prompt history.
CREATE TABLE receipts (
  id      TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  thread  TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  prompt  TEXT NOT NULL
) STRICT;
CREATE INDEX receipts_of_project ON receipts (project);
CREATE INDEX receipts_of_thread ON receipts (thread);

CREATE TABLE grants (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  thread  TEXT NOT NULL, -- empty for the whole project
  kind    TEXT NOT NULL,
  pattern TEXT NOT NULL,
  UNIQUE (project, thread, kind, pattern)
) STRICT;

CREATE TABLE drafts (
  owner TEXT PRIMARY KEY, -- a thread or a project
  data  TEXT NOT NULL
) STRICT;

CREATE TABLE attachments (
  id         TEXT PRIMARY KEY,
  thread     TEXT NOT NULL, -- empty until it is sent
  created_at INTEGER NOT NULL,
  data       TEXT NOT NULL
) STRICT;

CREATE TRIGGER thread_deleted AFTER DELETE ON threads BEGIN
  DELETE FROM grants WHERE project = old.project AND thread = old.id;
  DELETE FROM drafts WHERE owner = old.id;
END;

CREATE TRIGGER project_deleted AFTER DELETE ON projects BEGIN
  DELETE FROM drafts WHERE owner = old.id;
END;
