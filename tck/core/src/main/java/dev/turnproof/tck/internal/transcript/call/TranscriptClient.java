package dev.turnproof.tck.internal.transcript.call;

/** One open instance of a transcript store. */
public interface TranscriptClient extends AutoCloseable {
    /** What the store throws comes back as a failed reply. */
    TranscriptReply call(TranscriptCall call);

    @Override
    default void close() throws Exception {}
}
