package dev.turnproof.bridge.matrix.finding;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnproof.bridge.matrix.stock.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test a pool on an empty database, and closes it. */
abstract class WithDatabases {
    private final List<HikariDataSource> pools = new ArrayList<>();

    @TempDir
    Path directory;

    DataSource pool(Database database, BiFunction<Database, Path, String> schema) {
        assumeTrue(database.isAvailable(), "needs mariadbd");
        HikariDataSource pool = Database.pool(schema.apply(database, directory));
        pools.add(pool);
        return pool;
    }

    @AfterEach
    void closePools() {
        pools.forEach(HikariDataSource::close);
    }
}
