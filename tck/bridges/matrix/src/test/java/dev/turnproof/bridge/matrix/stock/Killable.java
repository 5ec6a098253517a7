package dev.turnproof.bridge.matrix.stock;

import java.io.IOException;

/** A database server on loopback that can be killed, and started again on the same data and port. */
public interface Killable extends AutoCloseable {
    int port();

    void start() throws IOException;

    /** Kills it. */
    @Override
    void close();
}
