package dev.turnproof.tck.store.rules;

import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.store.probe.Probe;
import dev.turnproof.tck.store.probe.Records;
import org.junit.jupiter.api.Tag;

/** Many stores move a large record to a second place, such as an object store. The contract holds there too. */
public interface OverflowRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-51",
            text = "Large records are kept apart by scope, and removed, like small ones.",
            cause = "a large value goes to a second place whose key has no scope, or that a removal misses",
            phase = Phase.VOLUME)
    default void largeRecordsStayInScope(Probe probe) {
        int size = Sizes.overflowing(probe);
        Probe other = probe.inNewScope();
        Sizes.storeOnEveryPort(probe, size);
        Sizes.storeOnEveryPort(other, size);

        Records.in(probe).check();
        Records.in(other).remove();
    }
}
