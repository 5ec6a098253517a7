package dev.turnproof.jdbc;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.store.Store;
import javax.sql.DataSource;

/**
 * A store in PostgreSQL, MariaDB, MySQL, SQLite or H2. Each call borrows one connection and commits on its own, so give
 * it the pool itself and not a proxy that joins the caller's transaction. Closing the store leaves the pool open.
 *
 * <pre>{@code
 * Store store = JdbcStore.builder(dataSource).createTables().open();
 * }</pre>
 */
public final class JdbcStore implements Store {
    private final Database database;
    private final Signals signals;
    private final EventGroups groups;
    private final TailReads tails;

    private JdbcStore(Database database, Signals signals) {
        this.database = database;
        this.signals = signals;
        this.groups = new EventGroups(database);
        this.tails = new TailReads(database);
    }

    /**
     * Opens a store whose tables exist under their default names.
     *
     * @throws StorageException as {@link Builder#open()} does
     */
    public static JdbcStore open(DataSource dataSource) {
        return builder(dataSource).open();
    }

    /** Starts to open a store with other names for its tables, or one that creates them. */
    public static Builder builder(DataSource dataSource) {
        return new Builder(dataSource);
    }

    @Override
    public SessionRepository sessions(Scope scope) {
        return new JdbcSessions(database, signals, scope);
    }

    @Override
    public EventLog events(Scope scope) {
        return new JdbcEvents(database, groups, tails, signals, scope);
    }

    @Override
    public ArtifactRepository artifacts(Scope scope) {
        return new JdbcArtifacts(database, scope);
    }

    @Override
    public void close() {
        signals.close();
    }

    /** Where the tables are, and whether to create them. */
    public static final class Builder {
        private final DataSource dataSource;
        private TableNames names = TableNames.DEFAULT;
        private boolean createTables;
        private boolean listenNotify = true;

        private Builder(DataSource dataSource) {
            this.dataSource = dataSource;
        }

        /** Makes {@link #open()} create the tables if they are missing. Several nodes may do so at once. */
        public Builder createTables() {
            createTables = true;
            return this;
        }

        /** Takes the place of {@code turnproof_} in the name of every table and index. */
        public Builder tablePrefix(String prefix) {
            names = new TableNames(names.schema(), prefix);
            return this;
        }

        /** An existing schema (in MariaDB and MySQL, a database) to use in place of the connection's own. */
        public Builder schema(String schema) {
            names = new TableNames(schema, names.prefix());
            return this;
        }

        /** For PostgreSQL behind a pooler in transaction mode, which cannot LISTEN. Other nodes then only poll. */
        public Builder withoutListenNotify() {
            listenNotify = false;
            return this;
        }

        /** @throws StorageException if the database cannot be reached, or its tables are missing or of a newer version */
        public JdbcStore open() {
            var database = new Database(dataSource, names);
            var schema = new Schema(database);
            if (createTables) {
                schema.createIfMissing();
            }
            schema.requireCurrent();
            boolean acrossNodes = listenNotify && database.dialect() instanceof PostgresDialect;
            return new JdbcStore(database, acrossNodes ? new PostgresSignals(dataSource, database) : new Signals());
        }

        /** The SQL that {@link #createTables()} would run on this database, for a migration tool. */
        public String schemaScript() {
            return new Schema(new Database(dataSource, names)).script();
        }

        /** Drops the tables now, with all that they hold, for tests that made their own. */
        public void dropTables() {
            new Schema(new Database(dataSource, names)).drop();
        }
    }
}
