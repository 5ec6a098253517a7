CREATE TABLE tenants (
    id uuid PRIMARY KEY
);

-- One sequence for all sessions, so that a revision never comes back after a delete.
CREATE SEQUENCE revisions;

CREATE TABLE sessions (
    tenant_id uuid   NOT NULL DEFAULT current_setting('app.tenant')::uuid REFERENCES tenants ON DELETE CASCADE,
    id        uuid   NOT NULL,
    revision  bigint NOT NULL DEFAULT nextval('revisions'),
    sort_key  bytea  NOT NULL,
    summary   jsonb  NOT NULL,
    body      jsonb  NOT NULL,
    PRIMARY KEY (tenant_id, id)
);

CREATE INDEX catalog ON sessions (tenant_id, sort_key);

GRANT SELECT, INSERT, UPDATE, DELETE ON tenants, sessions TO app;
GRANT USAGE ON revisions TO app;
