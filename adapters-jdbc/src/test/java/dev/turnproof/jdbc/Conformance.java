package dev.turnproof.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.tck.StoreContract;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;

/** The whole kit on one database. */
abstract class Conformance implements StoreContract {
    private final TestDatabase database;
    private final AtomicInteger opened = new AtomicInteger();

    Conformance(TestDatabase database) {
        this.database = database;
    }

    @BeforeAll
    void needsItsServer() {
        database.skipIfUnavailable();
    }

    @Override
    public Claims claims() {
        return Claims.standard().with(Capability.CORRUPT, Capability.PRIVATE_STORAGE);
    }

    @Override
    public Storage provision(Storage storage) throws Exception {
        return storage.with("url", database.url(storage.directory())).with("prefix", Tables.newPrefix());
    }

    /** Every second instance gets the most awkward pool that there is. */
    @Override
    public Store open(Storage storage) {
        HikariDataSource pool = Tables.pool(storage.property("url"), 8);
        if (opened.incrementAndGet() % 2 == 0) {
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(false);
            pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
        }
        Store store = JdbcStore.builder(pool)
                .tablePrefix(storage.property("prefix"))
                .createTables()
                .open();
        return Store.builder().rest(store).closing(store).closing(pool).build();
    }

    @Override
    public void corrupt(Storage storage, Scope scope, String sessionId) {
        Tables tables = tables(storage);
        try (tables.pool) {
            tables.update(
                    "UPDATE turnproof_sessions SET head = ?" + SessionKey.WHERE,
                    "{\"cut",
                    new SessionKey(scope, sessionId));
        }
    }

    @Override
    public void release(Storage storage) {
        tables(storage).close();
    }

    private static Tables tables(Storage storage) {
        return new Tables(storage.property("url"), storage.property("prefix"));
    }
}
