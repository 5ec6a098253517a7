package dev.turnproof.tck.internal.transcript.call;

/** One open instance of a transcript store. */
public interface Client extends AutoCloseable {
    /** What the store throws comes back as a failed reply. */
    Reply call(Call call);

    @Override
    default void close() throws Exception {}
}
