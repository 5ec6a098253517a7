package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;

/**
 * A transcript store whose sessions have a state. A name's prefix says who shares its value: {@code app:} everybody with
 * the first part of the scope, {@code user:} the sessions of the whole scope, and {@code temp:} nobody, as it is not kept.
 */
public interface SessionStates {
    /** Marks a fixture whose stores implement this. */
    interface Offered {}

    /** What a store declares if it keeps none. */
    String NAME = "state";

    void create(Key key, JsonObject state);

    /** The entry's metadata is the change, in which null removes a name. */
    void changeState(Key key, Entry change);

    JsonObject state(Key key);
}
