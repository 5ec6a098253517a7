package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import java.util.Optional;

/** Knows more about a rule's failure than the failure itself says. */
public interface Investigator {
    /** The failure as it happened, if it is one of this investigator's. */
    Optional<Evidence> describe(AssertionError failure);

    /** What led up to a call that is not being answered. It is asked from another thread, and may call nothing. */
    Optional<Evidence> describeHang(String problem);

    /** Plays the saved case of a diagnosis, in place of the rule's body. */
    void replay(JsonObject savedCase);
}
