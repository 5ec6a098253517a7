package dev.turnproof.benchmarks.stage;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.jdbc.JdbcStore;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** An empty store of its own, with its folder and database. Closing it removes them. */
public final class Site implements AutoCloseable {
    public static final Scope SCOPE = new Scope("acme");

    private final Backend backend;
    private final Path folder;
    private final String url;
    private final Runnable remove;
    private final @Nullable HikariDataSource pool;
    private Store store;

    Site(Backend backend, Path folder, String url, Runnable remove) {
        this.backend = backend;
        this.folder = folder;
        this.url = url;
        this.remove = remove;
        this.pool = url.startsWith("jdbc:") ? pool(backend, url) : null;
        this.store = backend == Backend.MEMORY ? new MemoryStore() : open();
    }

    public Backend backend() {
        return backend;
    }

    public Path folder() {
        return folder;
    }

    /** As the command line takes it. */
    public String url() {
        return url;
    }

    public Store store() {
        return store;
    }

    /** HikariCP with its default of ten connections. */
    public DataSource pool() {
        return requireNonNull(pool);
    }

    /** A pool for another node, which the caller closes. */
    public HikariDataSource newPool() {
        return pool(backend, url);
    }

    /** Opens the store again, once it has been closed. */
    public Store reopen() {
        store = backend == Backend.MEMORY ? store : open();
        return store;
    }

    /** Gives PostgreSQL's planner the statistics that a database in use would have. */
    public void analyze() {
        if (backend == Backend.POSTGRESQL) {
            Stage.execute(url, "VACUUM ANALYZE");
        }
    }

    @Override
    public void close() {
        store.close();
        if (pool != null) {
            pool.close();
        }
        remove.run();
    }

    private Store open() {
        return pool == null
                ? FileStore.open(folder.resolve("store"))
                : JdbcStore.builder(pool).createTables().open();
    }

    private static HikariDataSource pool(Backend backend, String url) {
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        if (backend == Backend.MARIADB) {
            // As docs/jdbc.md advises.
            config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        }
        return new HikariDataSource(config);
    }
}
