package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.Outages;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** The database behind a store is killed and started again. */
public interface OutageRules extends Contract {
    @Tag("durability")
    @Rule(
            id = "DUR-50",
            since = 2,
            phase = Phase.KILL,
            text =
                    "Acknowledged writes survive a kill of the backend. While it is down a call fails in time or is right, and afterwards the same instance works again.",
            cause =
                    "a backend that does not persist, an error that is taken for an empty result or for success, or a connection that is never renewed")
    default void backendMayFail(Outages outages) {
        outages.betweenCalls();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-51",
            since = 2,
            phase = Phase.KILL,
            text =
                    "A write that a kill of the backend cuts short is whole or absent, and is acknowledged only if it is whole.",
            cause = "a write in several steps with no transaction, or a failed commit that goes unnoticed")
    default void backendMayFailDuringWrites(Outages outages) {
        outages.duringWrites();
    }
}
