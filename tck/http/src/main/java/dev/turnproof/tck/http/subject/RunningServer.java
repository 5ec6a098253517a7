package dev.turnproof.tck.http.subject;

import dev.turnproof.tck.fixture.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;

/**
 * A server that takes requests.
 *
 * @param stop stops it in good order
 */
public record RunningServer(URI uri, AutoCloseable stop) {

    /** The address goes through the storage directory, because the server may be in a child JVM. */
    private static final String ADDRESS_FILE = ".turnproof-server-address";

    static void announce(Storage storage, URI uri) throws IOException {
        Files.writeString(storage.directory().resolve(ADDRESS_FILE), uri.toString());
    }

    /** Where the server that started last on this storage listens. */
    public static URI latest(Storage storage) {
        try {
            return URI.create(Files.readString(storage.directory().resolve(ADDRESS_FILE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
