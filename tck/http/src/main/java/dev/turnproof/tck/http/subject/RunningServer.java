package dev.turnproof.tck.http.subject;

import java.net.URI;

/**
 * A server that takes requests.
 *
 * @param stop stops it in good order
 */
public record RunningServer(URI uri, AutoCloseable stop) {}
