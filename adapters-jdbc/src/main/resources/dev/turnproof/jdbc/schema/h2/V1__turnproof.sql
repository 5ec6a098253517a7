-- Turnproof schema version 1 for H2.
-- Ids and JSON are UTF-8 in binary columns, so no character set or collation applies to them.

-- The version of these tables, written last.
CREATE TABLE IF NOT EXISTS turnproof_schema (
  version INTEGER NOT NULL,
  PRIMARY KEY (version)
);

-- 256 fixed rows. Each locks a share of all sessions and keeps the highest revision deleted among them.
CREATE TABLE IF NOT EXISTS turnproof_locks (
  stripe         INTEGER NOT NULL,
  revision_floor BIGINT NOT NULL,
  PRIMARY KEY (stripe)
);

-- The two keys join scope, filters and catalog order, so that a page is one range of an index.
-- A summary or head over 1 MiB is NULL here. That head is among the parts, under revision 0.
CREATE TABLE IF NOT EXISTS turnproof_sessions (
  scope         VARBINARY(255) NOT NULL,
  session_id    VARBINARY(255) NOT NULL,
  revision      BIGINT NOT NULL,
  item_bytes    BIGINT NOT NULL,
  catalog_key   VARBINARY(520) NOT NULL,
  workspace_key VARBINARY(776),
  summary       VARBINARY(1048576),
  head          VARBINARY(1048576),
  PRIMARY KEY (scope, session_id)
);
CREATE INDEX IF NOT EXISTS turnproof_catalog ON turnproof_sessions (catalog_key);
CREATE INDEX IF NOT EXISTS turnproof_by_workspace ON turnproof_sessions (workspace_key);

-- The list items that each revision added, in parts of at most 1 MiB.
CREATE TABLE IF NOT EXISTS turnproof_session_parts (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  revision   BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       VARBINARY(1048576) NOT NULL,
  PRIMARY KEY (scope, session_id, revision, part)
);

-- One row for each event log.
CREATE TABLE IF NOT EXISTS turnproof_runs (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  run_id     VARBINARY(255) NOT NULL,
  last_seq   BIGINT NOT NULL,
  closed     BOOLEAN NOT NULL,
  PRIMARY KEY (scope, session_id, run_id)
);

-- Each event, in parts of at most 1 MiB.
CREATE TABLE IF NOT EXISTS turnproof_events (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  run_id     VARBINARY(255) NOT NULL,
  seq        BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       VARBINARY(1048576) NOT NULL,
  PRIMARY KEY (scope, session_id, run_id, seq, part)
);

-- The ordinal counts a session's artifacts in the order they were put.
CREATE TABLE IF NOT EXISTS turnproof_artifacts (
  scope         VARBINARY(255) NOT NULL,
  session_id    VARBINARY(255) NOT NULL,
  artifact_id   VARBINARY(255) NOT NULL,
  ordinal       BIGINT NOT NULL,
  content_bytes BIGINT NOT NULL,
  PRIMARY KEY (scope, session_id, artifact_id)
);

-- The record is an artifact's ordinal for its content, and minus that for its metadata.
CREATE TABLE IF NOT EXISTS turnproof_artifact_parts (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  record     BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       VARBINARY(1048576) NOT NULL,
  PRIMARY KEY (scope, session_id, record, part)
);

INSERT INTO turnproof_locks (stripe, revision_floor)
SELECT "X", 0 FROM SYSTEM_RANGE(0, 255) WHERE "X" NOT IN (SELECT stripe FROM turnproof_locks);
MERGE INTO turnproof_schema (version) VALUES (1);
