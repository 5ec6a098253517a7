package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Says now and then where a long check is, since Maven prints nothing until a class has ended. */
final class Heartbeat implements AutoCloseable {
    static final Duration EVERY = Duration.ofSeconds(10);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(work -> {
        var thread = new Thread(work, "turnproof-progress");
        thread.setDaemon(true);
        return thread;
    });
    private final String name;
    private final Consumer<String> out;
    private final Duration every;
    private int begun;
    private String rule = "";

    Heartbeat(String name, Consumer<String> out, Duration every) {
        this.name = name;
        this.out = out;
        this.every = every;
    }

    synchronized void nowAt(String id) {
        rule = id;
        if (begun++ == 0) {
            var unused =
                    timer.scheduleWithFixedDelay(this::beat, every.toMillis(), every.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void beat() {
        out.accept("Turnproof: " + name + " is at " + rule + ", after " + Show.count(begun - 1, "rule") + ".");
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
