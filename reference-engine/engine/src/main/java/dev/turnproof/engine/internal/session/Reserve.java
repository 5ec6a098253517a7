package dev.turnproof.engine.internal.session;

import dev.turnproof.api.json.JsonObject;

/**
 * Room for the writes that an open turn cannot do without: its leases, a cancel's flag, its next runs and at least a
 * {@link LoggedTurn}. A write that may be refused carries that many bytes of padding, and the next write drops them. So
 * a store's size limit always falls on a padded write, and never leaves a session that cannot be settled.
 */
public final class Reserve {
    private static final String FIELD = "reserve";

    /** How many more runs of the active turn there is room for. */
    private static final int RUNS = 4;

    /** For those runs, a lease and a flag with the longest texts, all the {@link Stamps}, and counters that grow. */
    private static final int BYTES = 1_536;

    /** By how much a logged turn is larger than its ticket. Until then the room holds a short reason for a cancel. */
    private static final int BYTES_PER_TURN = 64;

    private Reserve() {}

    /** The head with the padding that its open turns need. */
    public static Head claim(Head head) {
        int turns = head.json().array("queue").items().size() + (head.active() == null ? 0 : 1);
        return turns == 0 ? head : head.edit(json -> json.with(FIELD, "0".repeat(BYTES + turns * BYTES_PER_TURN)));
    }

    /** Whether room has to be claimed again before the turn goes on in another run. */
    public static boolean runsOut(Ticket turn) {
        return turn.runIds().size() % RUNS == 0;
    }

    static JsonObject drop(JsonObject head) {
        return head.without(FIELD);
    }
}
