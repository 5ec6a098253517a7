package dev.turnproof.bridge.matrix.stock;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.BridgeFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.sql.DataSource;

/** A fixture on an empty SQL database, whose server the kit may kill. A child JVM needs only the URL. */
abstract class OnDatabase implements Fixture {
    static final String URL = "url";

    private final BiFunction<Database, Path, String> schema;
    private Database database = Database.H2;

    /** @param schema makes an empty database in a directory, and gives its URL */
    OnDatabase(BiFunction<Database, Path, String> schema) {
        this.schema = schema;
    }

    /** Apart from the constructor, which a child JVM calls without arguments. */
    OnDatabase on(Database database) {
        this.database = database;
        return this;
    }

    @Override
    public Claims claims() {
        return database.claims();
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with(URL, schema.apply(database, storage.directory()));
    }

    @Override
    public void stopBackend(Storage storage) {
        database.server().close();
    }

    @Override
    public void startBackend(Storage storage) throws IOException {
        database.server().start();
    }

    /** Every instance has a connection pool of its own. */
    abstract static class Pooled<T> extends OnDatabase implements BridgeFixture<T> {
        private final Function<DataSource, T> opener;
        private final Map<T, HikariDataSource> pools = Collections.synchronizedMap(new IdentityHashMap<>());

        Pooled(BiFunction<Database, Path, String> schema, Function<DataSource, T> opener) {
            super(schema);
            this.opener = opener;
        }

        @Override
        public T open(Storage storage) {
            HikariDataSource pool = Database.pool(storage.property(URL));
            T store = opener.apply(pool);
            pools.put(store, pool);
            return store;
        }

        @Override
        public void close(T store) throws Exception {
            BridgeFixture.super.close(store);
            pools.remove(store).close();
        }
    }
}
