package dev.turnproof.tck.internal.store.probe;

import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Undecided;

/** The store refused a write outside its declared limits, as it may. The steps that build on it are left out, or else the rule. */
final class Declined extends Undecided {
    private static final long serialVersionUID = 1L;

    Declined() {
        super(Status.NOT_APPLICABLE, "it is outside the declared limits");
    }
}
