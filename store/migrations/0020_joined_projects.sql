-- The projects whose threads have moved into another. The search index still knows their items by the former id.
CREATE TABLE joined_projects (
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  former  TEXT NOT NULL,
  PRIMARY KEY (project, former)
) STRICT, WITHOUT ROWID;
