package dev.turnproof.engine.internal.config;

import dev.turnproof.api.error.StorageException;

/** Bounds a loop that starts over when it loses a race, so that a store which always refuses cannot hang it. */
public final class Rounds {
    private static final int MOST = 2_000;

    private int rounds;

    /** Always true, so that it can head a loop. */
    public boolean another() {
        if (++rounds > MOST) {
            throw new StorageException(
                    "the store refused " + MOST + " writes in a row that matched what it had just returned");
        }
        return true;
    }
}
