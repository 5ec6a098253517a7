package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import dev.turnproof.tck.transcript.Transcripts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transcript store whose sessions have a state. A name's prefix says who shares its value: {@code app:} everybody with
 * the first part of the scope, {@code user:} the sessions of the whole scope, and {@code temp:} nobody, as it is not kept.
 */
public interface SessionStates {
    /** Marks a fixture whose stores implement this. */
    interface Offered {}

    /** What a store declares if it keeps none. */
    String NAME = "state";

    /** Stands in a state for the number of its session's messages, where a rule reads both. */
    String MESSAGES = "(messages)";

    /** A session as its caller holds it. */
    record Copy(List<Entry> entries, JsonObject state) {}

    /** Gives the state of the session that the store returns. */
    JsonObject create(Key key, JsonObject state);

    /** Gives the id that the store chose for one that is null or empty. */
    String createUnnamed(List<String> scope, @Nullable String noId);

    boolean exists(Key key);

    /**
     * Loads a session and appends to it. The entry's metadata is the change of state, in which null removes a name.
     *
     * @param partial whether the entry is marked as a piece of a streamed reply
     */
    Copy appendToCopy(Key key, Entry entry, boolean partial);

    /** Loads a copy with no more than this many of the last messages. */
    Transcripts.Handle hold(Key key, int count);

    /** The state of such a copy. */
    JsonObject state(Key key, int count);
}
