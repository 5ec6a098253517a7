package dev.turnproof.tck.transcript;

import dev.turnproof.tck.fixture.Storage;

/**
 * The fixture of a bridge, whose author returns an object of the framework's own interface.
 *
 * @param <T> that interface
 */
public interface BridgeFixture<T> extends TranscriptFixture {
    /** Opens a client on the storage. The kit calls it for each instance that it needs. */
    T open(Storage storage) throws Exception;

    /** Override it to close what {@link #open} opened beside the store, such as a connection pool. */
    default void close(T store) throws Exception {
        if (store instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }
}
