package dev.turnproof.selftest.store;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A step on files. */
interface Io<T> {
    T run() throws IOException;

    static <T> T unchecked(Io<T> io) {
        try {
            return io.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
