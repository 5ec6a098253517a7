-- Turnproof schema version 1 for MariaDB and MySQL.
-- Ids and JSON are UTF-8 in binary columns, so no character set or collation applies to them.

-- The version of these tables, written last.
CREATE TABLE IF NOT EXISTS turnproof_schema (
  version INTEGER NOT NULL,
  PRIMARY KEY (version)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- 256 fixed rows. Each locks a share of all sessions and keeps the highest revision deleted among them.
CREATE TABLE IF NOT EXISTS turnproof_locks (
  stripe         INTEGER NOT NULL,
  revision_floor BIGINT NOT NULL,
  PRIMARY KEY (stripe)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- The two keys join scope, filters and catalog order, so that a page is one range of an index.
-- A summary or head over 1 MiB is NULL here. That head is among the parts, under revision 0.
CREATE TABLE IF NOT EXISTS turnproof_sessions (
  scope         VARBINARY(255) NOT NULL,
  session_id    VARBINARY(255) NOT NULL,
  revision      BIGINT NOT NULL,
  item_bytes    BIGINT NOT NULL,
  catalog_key   VARBINARY(520) NOT NULL,
  workspace_key VARBINARY(776),
  summary       MEDIUMBLOB,
  head          MEDIUMBLOB,
  PRIMARY KEY (scope, session_id),
  INDEX turnproof_catalog (catalog_key),
  INDEX turnproof_by_workspace (workspace_key)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- The list items that each revision added, in parts of at most 1 MiB.
CREATE TABLE IF NOT EXISTS turnproof_session_parts (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  revision   BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       MEDIUMBLOB NOT NULL,
  PRIMARY KEY (scope, session_id, revision, part)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- One row for each event log.
CREATE TABLE IF NOT EXISTS turnproof_runs (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  run_id     VARBINARY(255) NOT NULL,
  last_seq   BIGINT NOT NULL,
  closed     BOOLEAN NOT NULL,
  PRIMARY KEY (scope, session_id, run_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- Each event, in parts of at most 1 MiB.
CREATE TABLE IF NOT EXISTS turnproof_events (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  run_id     VARBINARY(255) NOT NULL,
  seq        BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       MEDIUMBLOB NOT NULL,
  PRIMARY KEY (scope, session_id, run_id, seq, part)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- The ordinal counts a session's artifacts in the order they were put.
CREATE TABLE IF NOT EXISTS turnproof_artifacts (
  scope         VARBINARY(255) NOT NULL,
  session_id    VARBINARY(255) NOT NULL,
  artifact_id   VARBINARY(255) NOT NULL,
  ordinal       BIGINT NOT NULL,
  content_bytes BIGINT NOT NULL,
  PRIMARY KEY (scope, session_id, artifact_id)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- The record is an artifact's ordinal for its content, and minus that for its metadata.
CREATE TABLE IF NOT EXISTS turnproof_artifact_parts (
  scope      VARBINARY(255) NOT NULL,
  session_id VARBINARY(255) NOT NULL,
  record     BIGINT NOT NULL,
  part       INTEGER NOT NULL,
  data       MEDIUMBLOB NOT NULL,
  PRIMARY KEY (scope, session_id, record, part)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

INSERT IGNORE INTO turnproof_locks (stripe, revision_floor)
WITH RECURSIVE stripes (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM stripes WHERE n < 255) SELECT n, 0 FROM stripes;
INSERT IGNORE INTO turnproof_schema (version) VALUES (1);
