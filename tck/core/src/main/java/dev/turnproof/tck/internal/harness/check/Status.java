package dev.turnproof.tck.internal.harness.check;

import java.util.Locale;

/** How a rule came out. {@code toString()} is the spelling in reports. */
public enum Status {
    PASSED,
    FAILED,
    /** A SHOULD is broken. */
    WARNED,
    /** Broken, and in the baseline. */
    KNOWN,
    NOT_APPLICABLE,
    INCONCLUSIVE,
    NOT_RUN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
