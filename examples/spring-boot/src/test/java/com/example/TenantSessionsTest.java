package com.example;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.fixture.Storage;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.simple.JdbcClient;

@SpringBootTest
@Import(EmbeddedDatabase.class)
class TenantSessionsTest implements StoreContract {
    @Autowired
    Store store;

    @Autowired
    JdbcClient jdbc;

    @Override
    public Store open(Storage storage) {
        // The kit closes what it opens, and the bean is Spring's to close.
        return Store.builder().rest(store).build();
    }

    @Override
    public Claims claims() {
        return Claims.inProcess()
                .within(DeclaredLimits.NONE.withUuidIds().refusing(DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES));
    }

    @Override
    public void createScope(Storage storage, Scope scope) {
        jdbc.sql("INSERT INTO tenants VALUES (?::uuid)").param(scope.id()).update();
    }

    @Override
    public void dropScope(Storage storage, Scope scope) {
        jdbc.sql("DELETE FROM tenants WHERE id = ?::uuid").param(scope.id()).update();
    }
}
