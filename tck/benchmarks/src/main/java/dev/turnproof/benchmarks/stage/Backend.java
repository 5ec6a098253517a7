package dev.turnproof.benchmarks.stage;

import java.util.Locale;

/** Where a store keeps its data. */
public enum Backend {
    /** Shows what the engine and the server cost by themselves. */
    MEMORY("Memory"),
    FILE("File"),
    POSTGRESQL("PostgreSQL"),
    MARIADB("MariaDB"),
    SQLITE("SQLite"),
    H2("H2");

    private final String title;

    Backend(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** As it stands in the name of a row. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
