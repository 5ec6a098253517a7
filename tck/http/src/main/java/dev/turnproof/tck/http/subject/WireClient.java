package dev.turnproof.tck.http.subject;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;

/** A client of the HTTP API as the kit sees it. An implementation only translates: the recovery is the client's. */
public interface WireClient {

    /** @param silence how long the client should believe that a silent connection is alive */
    record Server(URI uri, String token, Duration silence) {}

    /** Starts a turn, and returns its run. */
    RunRef send(Server server, String sessionId, String prompt);

    /**
     * Blocks until the run's turn has ended, or the thread is interrupted.
     *
     * @param applied gets each event that the client applies to its view, including those of unknown type
     */
    void follow(Server server, RunRef run, Consumer<RunEvent> applied);
}
