package dev.turnproof.tck.internal.harness.evidence;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/** The ways in which a reply can be wrong, for every kind of subject. {@code toString()} is the spelling in reports. */
public enum MismatchKind {
    /** Something that was saved is not there. */
    MISSING,
    /** Something is there twice, or after it was removed. */
    SURPLUS,
    ALTERED,
    OUT_OF_ORDER,
    /** It belongs to another scope or id. */
    FOREIGN,
    WRONGLY_ACCEPTED,
    WRONGLY_REFUSED,
    /** A revision or a number that is not the one due. */
    WRONG_REVISION,
    RUN_TWICE,
    FALSE_SUCCESS,
    /** An error, where the contract gives an answer. */
    ERROR,
    HANG;

    /** How two lists of ids, or of whole items, differ. Where they agree, something in an item was altered. */
    public static MismatchKind between(List<?> expected, List<?> observed) {
        if (observed.size() != expected.size()) {
            return observed.size() < expected.size() ? MISSING : SURPLUS;
        }
        return !observed.equals(expected) && new HashSet<>(observed).equals(new HashSet<>(expected))
                ? OUT_OF_ORDER
                : ALTERED;
    }

    /** Whether it is about what a read shows. */
    public boolean isOfContent() {
        return compareTo(FOREIGN) <= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
