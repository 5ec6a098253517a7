package dev.turnproof.tck.internal.harness.check;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** How a rule came out. {@code toString()} is the spelling in reports. */
public enum Status {
    PASSED,
    FAILED,
    /** A SHOULD is broken. */
    WARNED,
    /** Broken, and in the baseline. */
    KNOWN,
    /** It tripped on what another rule found, so it is neither passed nor broken. */
    BLOCKED,
    NOT_APPLICABLE,
    INCONCLUSIVE,
    NOT_RUN;

    public static final Comparator<Status> WEIGHTIEST_FIRST = Comparator.comparingInt(
            List.of(FAILED, INCONCLUSIVE, NOT_RUN, WARNED, KNOWN, BLOCKED, PASSED, NOT_APPLICABLE)::indexOf);

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
