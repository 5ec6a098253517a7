package dev.turnproof.tck.transcript;

import java.util.Collection;

/** Plays a caller that changes, without saving, a collection that it has shared with the store. */
public final class Spoil {
    private Spoil() {}

    /** Empties the collection if it can be changed. */
    public static void all(Collection<?> shared) {
        try {
            shared.clear();
        } catch (UnsupportedOperationException e) {
            // An unmodifiable collection is one right way to share.
        }
    }
}
