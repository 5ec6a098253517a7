package dev.turnproof.jdbc;

class PostgresConformanceTest extends Conformance {
    PostgresConformanceTest() {
        super(TestDatabase.POSTGRESQL);
    }
}
