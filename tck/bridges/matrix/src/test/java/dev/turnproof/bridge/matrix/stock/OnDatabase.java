package dev.turnproof.bridge.matrix.stock;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.BridgeFixture;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import javax.sql.DataSource;

/** A fixture whose every instance has a connection pool of its own. A child JVM needs only the URL. */
abstract class OnDatabase<T> implements BridgeFixture<T> {
    static final String URL = "url";

    private final Database database;
    private final Map<T, HikariDataSource> pools = Collections.synchronizedMap(new IdentityHashMap<>());

    OnDatabase(Database database) {
        this.database = database;
    }

    abstract String create(Database database, Path directory);

    abstract T open(DataSource pool);

    @Override
    public Claims claims() {
        return database.claims();
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with(URL, create(database, storage.directory()));
    }

    @Override
    public T open(Storage storage) {
        HikariDataSource pool = Database.pool(storage.property(URL));
        T store = open(pool);
        pools.put(store, pool);
        return store;
    }

    @Override
    public void close(T store) throws Exception {
        BridgeFixture.super.close(store);
        pools.remove(store).close();
    }
}
