package dev.turnproof.server.internal.http;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.eclipse.jetty.util.thread.Scheduler;

/** The streams of one server: one timer keeps all of them alive, and a stop ends all of them. */
public final class OpenStreams {

    /** Over HTTP/1.1 only a write shows that a reader has left: the second one after it did. */
    private static final Duration CLOSE_WATCH = Duration.ofMillis(250);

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

    public int count() {
        return open.size();
    }

    public void keepAlive(Scheduler scheduler, Duration interval) {
        repeat(scheduler, interval, stream -> true);
        repeat(scheduler, CLOSE_WATCH, EventStream::watchedClosely);
    }

    private void repeat(Scheduler scheduler, Duration interval, Predicate<EventStream> which) {
        scheduler.schedule(
                () -> {
                    repeat(scheduler, interval, which);
                    open.stream().filter(which).forEach(EventStream::keepAlive);
                },
                interval);
    }

    public void endAll() {
        stopping = true;
        open.forEach(stream -> stream.onError(Problem.stopping()));
    }
}
