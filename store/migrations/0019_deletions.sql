-- The threads and projects that were deleted, until their words are out of the search index and the backup too.
CREATE TABLE deletions (
  number     INTEGER PRIMARY KEY,
  id         TEXT NOT NULL,
  unfinished INTEGER NOT NULL -- the thread still has rows, which the next start must delete if this server dies
) STRICT;
CREATE INDEX deletions_unfinished ON deletions (id) WHERE unfinished;

-- A thread whose deletion failed, and which the user then went on with, stays.
CREATE TRIGGER deletion_withdrawn AFTER INSERT ON receipts BEGIN
  UPDATE deletions SET unfinished = 0, id = '' WHERE id = new.thread AND unfinished;
END;

-- Earlier deletions left their words behind.
INSERT INTO deletions SELECT NULL, '', 0 FROM projects LIMIT 1;
UPDATE sources SET data = json_remove(data, '$.title') WHERE thread NOT IN (SELECT id FROM threads);
