package dev.turnproof.benchmarks.peer;

import javax.sql.DataSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

final class Schemas {
    private Schemas() {}

    /** Runs the PostgreSQL script that a library ships in that folder of its jar. */
    static void create(DataSource pool, String folder) {
        new ResourceDatabasePopulator(new ClassPathResource(folder + "/schema-postgresql.sql")).execute(pool);
    }
}
