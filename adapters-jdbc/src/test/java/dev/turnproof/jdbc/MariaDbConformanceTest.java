package dev.turnproof.jdbc;

class MariaDbConformanceTest extends Conformance {
    MariaDbConformanceTest() {
        super(TestDatabase.MARIADB);
    }
}
