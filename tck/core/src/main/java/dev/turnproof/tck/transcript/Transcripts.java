package dev.turnproof.tck.transcript;

import dev.turnproof.api.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A store of messages by key. Implement load, delete and the methods of each {@link Ability} in the fixture's
 * {@link Traits}, by passing each call on. Any exception counts as the store's refusal or failure.
 */
public interface Transcripts extends AutoCloseable {
    /** A loaded copy of a transcript, as a turn keeps it while the model answers. */
    interface Handle {
        /** May throw to say that the copy is out of date. */
        void append(Entry entry);
    }

    /** A store that loads, replaces and deletes whole transcripts by id. It goes with {@link Traits#standard()}. */
    static Transcripts of(
            Function<String, List<Message>> load, BiConsumer<String, List<Message>> save, Consumer<String> delete) {
        return new WholeTranscripts<>(load, save, delete, MessageCodec.IDENTITY, () -> {});
    }

    /** Every message, oldest first; none if there is no such transcript. */
    List<Entry> load(Key key);

    void delete(Key key);

    /** Replaces all messages. */
    default void save(Key key, List<Entry> entries) {
        throw missing("save");
    }

    /** Adds messages at the end. Only a call with one message has to be atomic. */
    default void append(Key key, List<Entry> entries) {
        throw missing("append");
    }

    default void create(Key key) {
        throw missing("create");
    }

    /** The ids in a scope, in any order. Ids that the kit did not write are ignored. */
    default List<String> list(List<String> scope) {
        throw missing("list");
    }

    /** The last messages, oldest first. */
    default List<Entry> latest(Key key, int count) {
        throw missing("latest");
    }

    /**
     * The last of the messages whose time is after this one, oldest first. One at that very time may be among them.
     *
     * @param count {@link Integer#MAX_VALUE} for all
     */
    default List<Entry> since(Key key, Instant time, int count) {
        throw missing("since");
    }

    /** Walks the pages from the first to the last and joins them. */
    default List<Entry> loadInPages(Key key, int pageSize) {
        throw missing("loadInPages");
    }

    default Handle hold(Key key) {
        throw missing("hold");
    }

    /** A number that changes with every write. */
    default long version(Key key) {
        throw missing("version");
    }

    /** Replaces all messages and returns true if the transcript is at that version, and otherwise changes nothing. */
    default boolean saveIf(Key key, List<Entry> entries, long version) {
        throw missing("saveIf");
    }

    /** The messages that {@link #saveIf} has removed, oldest first. */
    default List<Entry> archived(Key key) {
        throw missing("archived");
    }

    /** Loads, then {@linkplain Spoil spoils} what the store handed out. Override it if load converts the result. */
    default void loadAndSpoil(Key key) {
        Spoil.all(load(key));
    }

    /** Saves, then spoils what the store was given. Override it if save converts its argument. */
    default void saveAndSpoil(Key key, List<Entry> entries) {
        var given = new ArrayList<>(entries);
        save(key, given);
        Spoil.all(given);
    }

    @Override
    default void close() throws Exception {}

    private static UnsupportedOperationException missing(String method) {
        return new UnsupportedOperationException(
                "the fixture's traits offer " + method + ", but it is not implemented");
    }
}
