-- An item's id tells when it was made: the Unix second, shifted left by 20 bits, plus a count within that second.
-- So whatever is keyed by it is in order of time, imported history too, and a span of time is a range of ids.
-- A new item's id can therefore be lower than an older row's.
PRAGMA defer_foreign_keys = ON;
UPDATE item_bodies SET item = (SELECT (max(data ->> 'at' / 1000, 4096) << 20) + id % 1048576 FROM items WHERE id = item);

-- The combinations that occur among calls. Any filter on these four is a set of groups.
CREATE TABLE call_groups (
  id      INTEGER PRIMARY KEY,
  project TEXT NOT NULL,
  backend TEXT NOT NULL, -- that of the call's turn, or 'user' for the user's own command
  kind    TEXT NOT NULL,
  outcome TEXT NOT NULL,
  UNIQUE (project, backend, kind, outcome)
) STRICT;

-- Every tool call, nested ones too.
CREATE TABLE calls (
  item       INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
  thread     TEXT NOT NULL,
  call_group INTEGER NOT NULL,
  title      TEXT NOT NULL,
  paths      TEXT NOT NULL -- one a line
) STRICT;
CREATE INDEX calls_of_group ON calls (call_group);
CREATE INDEX calls_of_thread ON calls (thread, item, call_group);

-- How many calls ended how, by the half hour in which they began. An empty project or kind stands for all.
CREATE TABLE call_counts (
  project     TEXT NOT NULL,
  kind        TEXT NOT NULL,
  slot        INTEGER NOT NULL,
  backend     TEXT NOT NULL,
  ok          INTEGER NOT NULL,
  failed      INTEGER NOT NULL,
  denied      INTEGER NOT NULL,
  interrupted INTEGER NOT NULL,
  PRIMARY KEY (project, kind, slot, backend)
) STRICT, WITHOUT ROWID;

-- The views from here on are procedures: a row that is inserted is their arguments.
CREATE VIEW count_call (item, call_group, n) AS SELECT 0, 0, 0;
CREATE TRIGGER count_call INSTEAD OF INSERT ON count_call BEGIN
  INSERT INTO call_counts
  SELECT iif(column1, project, ''), iif(column2, kind, ''), (new.item >> 20) / 1800, backend,
    new.n * (outcome = 'ok'), new.n * (outcome = 'failed'), new.n * (outcome = 'denied'), new.n * (outcome = 'interrupted')
  FROM call_groups CROSS JOIN (VALUES (0, 0), (0, 1), (1, 0), (1, 1)) WHERE id = new.call_group AND outcome != 'running'
  ON CONFLICT DO UPDATE SET ok = ok + excluded.ok, failed = failed + excluded.failed,
    denied = denied + excluded.denied, interrupted = interrupted + excluded.interrupted;
END;

CREATE TRIGGER count_emptied AFTER UPDATE ON call_counts WHEN new.ok + new.failed + new.denied + new.interrupted = 0 BEGIN
  DELETE FROM call_counts WHERE (project, kind, slot, backend) = (new.project, new.kind, new.slot, new.backend);
END;

CREATE TRIGGER call_added AFTER INSERT ON calls BEGIN
  INSERT INTO count_call VALUES (new.item, new.call_group, 1);
END;
CREATE TRIGGER call_changed AFTER UPDATE ON calls WHEN old.call_group != new.call_group BEGIN
  INSERT INTO count_call VALUES (old.item, old.call_group, -1);
  INSERT INTO count_call VALUES (new.item, new.call_group, 1);
END;
CREATE TRIGGER call_deleted AFTER DELETE ON calls BEGIN
  INSERT INTO count_call VALUES (old.item, old.call_group, -1);
END;
CREATE TRIGGER project_calls_deleted AFTER DELETE ON projects BEGIN
  DELETE FROM call_counts WHERE project = old.id;
  DELETE FROM call_groups WHERE project = old.id;
END;

CREATE VIEW save_call (item, thread, project, backend, kind, outcome, title, paths) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0;
CREATE TRIGGER save_call INSTEAD OF INSERT ON save_call BEGIN
  INSERT INTO call_groups VALUES (NULL, new.project, new.backend, new.kind, new.outcome) ON CONFLICT DO NOTHING;
  INSERT INTO calls SELECT new.item, new.thread, id, new.title, new.paths FROM call_groups
  WHERE (project, backend, kind, outcome) = (new.project, new.backend, new.kind, new.outcome)
  ON CONFLICT DO UPDATE SET call_group = excluded.call_group, title = excluded.title, paths = excluded.paths;
END;

-- What save_call takes, for each item that is a call.
CREATE VIEW item_calls AS
SELECT items.id AS item, items.thread, project,
  iif(items.data ->> '$.call.own', 'user', coalesce(
    (SELECT nullif(data ->> '$.settings.backend', '') FROM turns WHERE thread = items.thread AND number = items.turn),
    threads.data ->> '$.settings.backend')),
  coalesce(nullif(items.data ->> '$.call.kind', ''), 'other'), items.data ->> '$.call.outcome', items.data ->> '$.call.title',
  coalesce((SELECT group_concat(value, char(10)) FROM json_each(items.data, '$.call.paths')), '')
FROM items JOIN threads ON threads.id = items.thread WHERE items.kind = 'tool' AND items.data ->> '$.call.outcome' NOT NULL;

UPDATE items SET id = (max(data ->> 'at' / 1000, 4096) << 20) + id % 1048576;
UPDATE items SET data = json_set(data, '$.call.own', json('true'))
WHERE kind = 'tool' AND NOT folds AND data ->> '$.call.name' = 'shell' AND data ->> '$.call.description' = 'Your own command';
INSERT INTO save_call SELECT * FROM item_calls;
