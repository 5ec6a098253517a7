package dev.turnproof.jdbc;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;

class H2ConformanceTest extends Conformance {
    H2ConformanceTest() {
        super(TestDatabase.H2);
    }

    /** H2 locks its file for one process. */
    @Override
    public Claims claims() {
        return super.claims().without(Capability.MULTI_PROCESS);
    }
}
