package dev.turnproof.server.internal.http;

import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import java.util.Optional;

/** How a protocol spells the events of a run for one reader. Calls come one at a time. */
public interface Framing {

    default String mediaType() {
        return Exchange.EVENT_STREAM;
    }

    /** What comes before the first event. */
    String opening();

    /** Text that a reader ignores. */
    default String filler() {
        return ": keep-alive\n\n";
    }

    void append(StringBuilder text, RunEvent event);

    /** Whether the reader has had all that it is to get, even if the run's log is still open. */
    default boolean finished() {
        return false;
    }

    /** The run with which the stream goes on, now that a log has ended. */
    default Optional<RunRef> sequel() {
        return Optional.empty();
    }

    /** What follows the last event of a closed log. */
    default String closing() {
        return "";
    }

    String error(Problem problem);

    /** What to do, without blocking, if the reader leaves before the end. Such a reader is watched closely. */
    default Optional<Runnable> onLeaving() {
        return Optional.empty();
    }
}
