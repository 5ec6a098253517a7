package dev.turnproof.jdbc;

import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;

/** One test's own tables, with a pool on them and a way to change rows behind the store's back. */
final class Tables implements AutoCloseable {
    final String url;
    final String prefix;
    final HikariDataSource pool;

    Tables(TestDatabase database, Path directory) throws Exception {
        this(database.url(directory), newPrefix());
    }

    Tables(String url, String prefix) {
        this.url = url;
        this.prefix = prefix;
        this.pool = pool(url, 8);
    }

    static String newPrefix() {
        return "t" + UUID.randomUUID().toString().substring(0, 8) + "_";
    }

    static HikariDataSource pool(String url, int size) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(0);
        return pool;
    }

    JdbcStore.Builder builder(DataSource dataSource) {
        return JdbcStore.builder(dataSource).tablePrefix(prefix);
    }

    JdbcStore open() {
        return builder(pool).createTables().open();
    }

    Database database() {
        return new Database(pool, new TableNames(null, prefix));
    }

    /** Runs SQL that is written for the default table names. */
    <T> T sql(Sql.Work<T> work) {
        return database().transaction(work);
    }

    int update(String statement, Object... arguments) {
        return sql(sql -> sql.update(statement, arguments));
    }

    long number(String query) {
        return sql(sql -> sql.number(query)).orElseThrow();
    }

    /** Runs a script as a migration tool would: as it is, one statement at a time. */
    void run(String script) throws SQLException {
        try (Connection connection = pool.getConnection();
                var statement = connection.createStatement()) {
            for (String one : script.strip().split(";\\R")) {
                statement.execute(one);
            }
        }
    }

    @Override
    public void close() {
        try (pool) {
            builder(pool).dropTables();
        }
    }
}
