package dev.turnproof.engine.subscription;

import dev.turnproof.api.run.RunEvent;
import java.util.List;

/**
 * Gets a run's committed events once each, in order. Calls come one at a time on the engine's threads. They may block:
 * nothing is buffered meanwhile, and neither the run nor other subscribers wait.
 */
@FunctionalInterface
public interface RunListener {
    /** Gets up to 256 KiB of payloads, or one larger event. If this throws, the subscription ends with that error. */
    void onEvents(List<RunEvent> events);

    /** The log is closed, and all of it has been delivered. */
    default void onEnd() {}

    /** The subscription is over, which says nothing about the run. Subscribe again after the last event seen. */
    default void onError(RuntimeException error) {}
}
