package dev.turnproof.jdbc;

class SqliteConformanceTest extends Conformance {
    SqliteConformanceTest() {
        super(TestDatabase.SQLITE);
    }
}
