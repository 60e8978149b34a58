-- One row for each thread.Spending of a turn.
CREATE TABLE spending (
  thread      TEXT NOT NULL REFERENCES threads ON DELETE CASCADE,
  turn        INTEGER NOT NULL,
  place       INTEGER NOT NULL, -- in the turn's list
  at          INTEGER NOT NULL,
  project     TEXT NOT NULL,
  backend     TEXT NOT NULL,
  model       TEXT NOT NULL,
  input       INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cost        INTEGER NOT NULL, -- in billionths of a dollar, so that what is added and taken away leaves nothing
  estimated   INTEGER NOT NULL,
  unpriced    INTEGER NOT NULL,
  PRIMARY KEY (thread, turn, place)
) STRICT, WITHOUT ROWID;

-- Sums of spending over spans of four lengths, so that any period, in any time zone, is a few spans.
CREATE TABLE spending_sums (
  span        INTEGER NOT NULL,
  at          INTEGER NOT NULL, -- a multiple of span
  project     TEXT NOT NULL,
  backend     TEXT NOT NULL,
  model       TEXT NOT NULL,
  shares      INTEGER NOT NULL, -- how many rows are summed
  input       INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cost        INTEGER NOT NULL,
  estimated   INTEGER NOT NULL,
  unpriced    INTEGER NOT NULL,
  PRIMARY KEY (span, at, project, backend, model)
) STRICT, WITHOUT ROWID;

-- A row inserted here is added to the sums, or with a sign of -1 taken from them.
CREATE VIEW sum_spending AS SELECT 1 AS sign, at, project, backend, model, input, cache_read, cache_write, output, cost, estimated, unpriced FROM spending;

CREATE TRIGGER spending_summed INSTEAD OF INSERT ON sum_spending BEGIN
  INSERT INTO spending_sums
  SELECT column1, new.at - new.at % column1, new.project, new.backend, new.model, new.sign, new.sign * new.input, new.sign * new.cache_read,
    new.sign * new.cache_write, new.sign * new.output, new.sign * new.cost, new.sign * new.estimated, new.sign * new.unpriced
  FROM (VALUES (900000), (900000 * 16), (900000 * 256), (900000 * 4096)) WHERE true
  ON CONFLICT DO UPDATE SET shares = shares + excluded.shares, input = input + excluded.input, cache_read = cache_read + excluded.cache_read,
    cache_write = cache_write + excluded.cache_write, output = output + excluded.output, cost = cost + excluded.cost,
    estimated = estimated + excluded.estimated, unpriced = unpriced + excluded.unpriced;
END;

CREATE TRIGGER sum_emptied AFTER UPDATE ON spending_sums WHEN new.shares = 0 BEGIN
  DELETE FROM spending_sums WHERE (span, at, project, backend, model) = (new.span, new.at, new.project, new.backend, new.model);
END;

CREATE TRIGGER spending_added AFTER INSERT ON spending BEGIN
  INSERT INTO sum_spending VALUES (1, new.at, new.project, new.backend, new.model, new.input, new.cache_read, new.cache_write, new.output, new.cost, new.estimated, new.unpriced);
END;

CREATE TRIGGER spending_removed AFTER DELETE ON spending BEGIN
  INSERT INTO sum_spending VALUES (-1, old.at, old.project, old.backend, old.model, old.input, old.cache_read, old.cache_write, old.output, old.cost, old.estimated, old.unpriced);
END;

-- The newest reading of each rate-limit window. It belongs to an account, so it outlives the thread that heard it.
CREATE TABLE limits (
  backend TEXT NOT NULL,
  account TEXT NOT NULL, -- a thread.Account
  name    TEXT NOT NULL,
  at      INTEGER NOT NULL,
  data    TEXT NOT NULL,
  PRIMARY KEY (backend, account, name)
) STRICT, WITHOUT ROWID;

INSERT INTO spending
SELECT thread, number, 0, started - started % 900000, project, ifnull(settings ->> 'backend', ''), ifnull(settings ->> 'model', ''),
  ifnull(usage ->> 'input', 0), ifnull(usage ->> 'cacheRead', 0), ifnull(usage ->> 'cacheWrite', 0), ifnull(usage ->> 'output', 0),
  CAST(round(ifnull(usage ->> 'costUsd', 0) * 1e9) AS INTEGER), ifnull(usage ->> 'estimated', 0),
  ifnull(usage ->> 'unpriced', ifnull(usage ->> 'costUsd', usage ->> 'estimated') IS NULL)
FROM (SELECT thread, number, data ->> 'startedAt' AS started, data -> 'settings' AS settings, data -> 'usage' AS usage FROM turns)
JOIN threads ON id = thread WHERE usage != '{}';

INSERT OR REPLACE INTO limits
SELECT threads.data ->> '$.settings.backend', ifnull(records.data -> '$.state.account', '{"label":""}'), value ->> 'name', updated_at, value
FROM records JOIN threads ON threads.id = thread, json_each(records.data, '$.state.limits') ORDER BY updated_at;
