package dev.turnproof.api.id;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.Json;

/** The limits of the contract. Sizes are of encoded JSON. */
public final class Limits {
    public static final int ID_BYTES = 255;
    public static final int MESSAGE_BYTES = 4 << 20;
    /** The size of session, event or batch that every store must take. */
    public static final int RECORD_BYTES = 16 << 20;

    public static final int ARTIFACT_BYTES = 64 << 20;
    public static final int DEPTH = 100;
    public static final int CATALOG_PAGE = 200;
    public static final int EVENT_PAGE = 1_000;

    private Limits() {}

    public static void requireSize(String what, long bytes, long limit) {
        if (bytes > limit) {
            throw new RejectedException("the " + what + " has " + bytes + " bytes; the limit is " + limit);
        }
    }

    public static void requireDepth(String what, Json value) {
        if (value.depth() > DEPTH) {
            throw new RejectedException("the " + what + " is " + value.depth() + " levels deep; the limit is " + DEPTH);
        }
    }

    public static void requirePage(int limit, int largest) {
        if (limit < 1 || limit > largest) {
            throw new RejectedException("a page's limit must be 1 to " + largest + ", not " + limit);
        }
    }
}
