package dev.turnproof.tck.transcript;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;

/** Plugs in a store of messages by key, such as a team's own DAO. */
public interface TranscriptFixture extends Fixture {
    /** Opens a client on the storage. The kit calls it for each instance that it needs, and closes each. */
    Transcripts transcripts(Storage storage) throws Exception;

    default Traits traits() {
        return Traits.standard();
    }

    @Override
    default Level levelOf(RuleInfo rule) {
        Checks checks = rule.method().getAnnotation(Checks.class);
        return checks == null || traits().promises().contains(checks.value()) ? rule.level() : Level.SHOULD;
    }

    /** Damages the stored form of a transcript. Implement it and claim {@link Capability#CORRUPT}. */
    default void corrupt(Storage storage, Key key) throws Exception {
        throw new UnsupportedOperationException("the fixture claims CORRUPT but does not implement corrupt");
    }
}
