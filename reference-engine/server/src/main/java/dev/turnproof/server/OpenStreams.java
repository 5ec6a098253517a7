package dev.turnproof.server;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.util.thread.Scheduler;

/** The streams of one server: one timer keeps all of them alive, and a stop ends all of them. */
final class OpenStreams {

    private final Set<EventStream> open = ConcurrentHashMap.newKeySet();
    private volatile boolean stopping;

    /** Returns false if the server is stopping, and so the stream has to end itself. */
    boolean add(EventStream stream) {
        open.add(stream);
        return !stopping;
    }

    void remove(EventStream stream) {
        open.remove(stream);
    }

    int count() {
        return open.size();
    }

    void keepAlive(Scheduler scheduler, Duration interval) {
        scheduler.schedule(
                () -> {
                    keepAlive(scheduler, interval);
                    open.forEach(EventStream::keepAlive);
                },
                interval);
    }

    void endAll() {
        stopping = true;
        open.forEach(stream -> stream.onError(Problem.stopping()));
    }
}
