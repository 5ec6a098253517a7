package dev.turnproof.tck.internal.harness.evidence;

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
    RUN_TWICE,
    FALSE_SUCCESS,
    /** An error, where the contract gives an answer. */
    ERROR,
    HANG;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
