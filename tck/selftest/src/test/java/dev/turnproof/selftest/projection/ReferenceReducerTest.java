package dev.turnproof.selftest.projection;

import dev.turnproof.tck.ProjectionContract;
import dev.turnproof.tck.projection.Projector;
import dev.turnproof.tck.projection.ReferenceProjector;

class ReferenceReducerTest implements ProjectionContract {
    @Override
    public Projector open() {
        return new ReferenceProjector();
    }
}
