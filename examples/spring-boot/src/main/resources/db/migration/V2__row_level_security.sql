-- No query names a tenant, so this policy alone keeps them apart. It binds neither a superuser nor the table's owner.
ALTER TABLE sessions ENABLE ROW LEVEL SECURITY;

CREATE POLICY own_tenant ON sessions USING (tenant_id = current_setting('app.tenant')::uuid);
