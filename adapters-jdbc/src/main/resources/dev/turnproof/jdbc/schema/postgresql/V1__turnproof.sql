-- Turnproof schema version 1 for PostgreSQL.
-- Ids and JSON are UTF-8 in binary columns, so no character set or collation applies to them.

-- The version of these tables, written last.
CREATE TABLE turnproof_schema (
  version INTEGER NOT NULL,
  PRIMARY KEY (version)
);

-- 256 fixed rows. Each locks a share of all sessions and keeps the highest revision deleted among them.
CREATE TABLE turnproof_locks (
  stripe         INTEGER NOT NULL,
  revision_floor BIGINT NOT NULL,
  PRIMARY KEY (stripe)
);

-- The two keys join scope, filters and catalog order, so that a page is one range of an index.
-- A summary or head over 1 MiB is NULL here. That head is among the parts, under revision 0.
CREATE TABLE turnproof_sessions (
  scope         BYTEA NOT NULL,
  session_id    BYTEA NOT NULL,
  revision      BIGINT NOT NULL,
  item_bytes    BIGINT NOT NULL,
  catalog_key   BYTEA NOT NULL,
  workspace_key BYTEA,
  summary       BYTEA,
  head          BYTEA,
  PRIMARY KEY (scope, session_id)
);
CREATE INDEX turnproof_catalog ON turnproof_sessions (catalog_key);
CREATE INDEX turnproof_by_workspace ON turnproof_sessions (workspace_key) WHERE workspace_key IS NOT NULL;

-- The list items that each revision added, in parts of at most 1 MiB.
CREATE TABLE turnproof_session_parts (
  scope      BYTEA NOT NULL,
  session_id BYTEA NOT NULL,
  revision   BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       BYTEA NOT NULL,
  PRIMARY KEY (scope, session_id, revision, part)
);

-- One row for each event log.
CREATE TABLE turnproof_runs (
  scope      BYTEA NOT NULL,
  session_id BYTEA NOT NULL,
  run_id     BYTEA NOT NULL,
  last_seq   BIGINT NOT NULL,
  closed     BOOLEAN NOT NULL,
  PRIMARY KEY (scope, session_id, run_id)
);

-- Each event, in parts of at most 1 MiB.
CREATE TABLE turnproof_events (
  scope      BYTEA NOT NULL,
  session_id BYTEA NOT NULL,
  run_id     BYTEA NOT NULL,
  seq        BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       BYTEA NOT NULL,
  PRIMARY KEY (scope, session_id, run_id, seq, part)
);

-- The ordinal counts a session's artifacts in the order they were put.
CREATE TABLE turnproof_artifacts (
  scope         BYTEA NOT NULL,
  session_id    BYTEA NOT NULL,
  artifact_id   BYTEA NOT NULL,
  ordinal       BIGINT NOT NULL,
  content_bytes BIGINT NOT NULL,
  PRIMARY KEY (scope, session_id, artifact_id)
);

-- The record is an artifact's ordinal for its content, and minus that for its metadata.
CREATE TABLE turnproof_artifact_parts (
  scope      BYTEA NOT NULL,
  session_id BYTEA NOT NULL,
  record     BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       BYTEA NOT NULL,
  PRIMARY KEY (scope, session_id, record, part)
);

-- The built-in compression would cost more time than the rest of a write.
ALTER TABLE turnproof_sessions ALTER head SET STORAGE EXTERNAL;
ALTER TABLE turnproof_session_parts ALTER data SET STORAGE EXTERNAL;
ALTER TABLE turnproof_events ALTER data SET STORAGE EXTERNAL;
ALTER TABLE turnproof_artifact_parts ALTER data SET STORAGE EXTERNAL;

INSERT INTO turnproof_locks (stripe, revision_floor) SELECT n, 0 FROM generate_series(0, 255) n;
INSERT INTO turnproof_schema (version) VALUES (1);
