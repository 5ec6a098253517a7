package dev.turnproof.tck.http.internal;

import dev.turnproof.tck.fixture.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;

/** Where the server that started last on a storage listens. It goes through a file, because the server may be in a child JVM. */
public final class ServerAddress {
    private static final String FILE = ".turnproof-server-address";

    private ServerAddress() {}

    public static void write(Storage storage, URI uri) throws IOException {
        Files.writeString(storage.directory().resolve(FILE), uri.toString());
    }

    public static URI read(Storage storage) {
        try {
            return URI.create(Files.readString(storage.directory().resolve(FILE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
