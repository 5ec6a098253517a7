package dev.turnproof.jdbc;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on every database, each test with tables of its own that do not exist yet. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
abstract class OnEachDatabase {
    @Parameter
    TestDatabase database;

    Tables tables;

    @BeforeEach
    void connect(@TempDir Path directory) throws Exception {
        tables = new Tables(database, directory);
    }

    @AfterEach
    void dropTables() {
        if (tables != null) {
            tables.close();
        }
    }
}
