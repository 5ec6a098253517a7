package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.tck.rule.RuleInfo;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import java.util.Set;

/** A fixture whose runtime is a client of a server process. That process is what a kill ends, so no child JVM is needed. */
public interface LaunchingFixture extends RuntimeFixture {
    /** Kills the server, and returns when it is gone. The next {@link #open} starts it again. */
    void killServer();

    /** Whether a request id still names a turn once that has waited and been resumed. */
    default boolean requestIdOutlastsAPause() {
        return true;
    }

    /** Some of its features may be fit for only some rules. */
    default Set<Feature> featuresFor(RuleInfo rule) {
        return features();
    }
}
