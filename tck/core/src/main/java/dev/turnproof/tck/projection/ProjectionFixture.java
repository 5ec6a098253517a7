package dev.turnproof.tck.projection;

import dev.turnproof.tck.fixture.Fixture;
import java.util.EnumSet;
import java.util.Set;

/** Plugs a client's parser and reducer into the projection rules. */
public interface ProjectionFixture extends Fixture {
    /** A client that has seen no event. Every case opens its own. */
    Projector open();

    /** The parts of the view that the client has. The others are not compared. */
    default Set<ViewField> shows() {
        return EnumSet.allOf(ViewField.class);
    }
}
