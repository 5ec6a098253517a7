package dev.turnproof.engine.internal.work;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.loop.Journal;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.schedule.Scheduler;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** While a run executes: renews its lease, and stops it when its log is closed or purged or its lease is gone. */
final class LeaseKeeper implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(LeaseKeeper.class.getName());
    private static final int BEATS_PER_LEASE = 3;

    private final Pace pace;
    private final RunLogs logs;
    private final Journal journal;
    private final Claim claim;

    private final Cancellation stopped;
    private final EventLog.Watch watch;
    private final Map<String, Scheduler.Timer> timers = new ConcurrentHashMap<>();
    private volatile long polledAt;
    // An outage fails every check, and is worth one warning for the run.
    private final AtomicBoolean warned = new AtomicBoolean();
    private volatile boolean over;

    LeaseKeeper(Pace pace, RunLogs logs, Journal journal, Claim claim, Duration lease, Cancellation stopped) {
        this.pace = pace;
        this.logs = logs;
        this.journal = journal;
        this.claim = claim;

        this.stopped = stopped;
        this.watch = logs.watch(journal.log(), () -> {
            if (!journal.explainsWake()) {
                pace.scheduler().execute(() -> attempt(this::checkLog));
            }
        });
        // The sooner timer goes first, so that the scheduler's thread is woken once.
        repeat("poll", pace.poll(), this::poll);
        repeat(
                "heartbeat",
                lease.dividedBy(BEATS_PER_LEASE),
                () -> inspect(claim.renew(pace.now().plus(lease))));
    }

    /** Looks at the head now, and not at the next poll. */
    void nudge() {
        pace.scheduler().execute(() -> attempt(() -> inspect(claim.verify())));
    }

    /** Stops or cancels the run if its head says so. */
    void inspect(Optional<Head> held) {
        if (held.isEmpty()) {
            stopped.cancel();
            return;
        }
        String reason = requireNonNull(held.get().active()).cancelReason();
        if (reason != null && cursor() > 0) {
            journal.end(new Payload.RunCancelled(reason));
            stopped.cancel();
        }
    }

    @Override
    public void close() {
        over = true;
        watch.close();
        timers.values().forEach(Scheduler.Timer::cancel);
    }

    /** A run that has just appended knows that its log is open, but may be outrunning a cancel. */
    private void poll() {
        journal.forgetWakes();
        long cursor = cursor();
        boolean streaming = cursor > Math.max(1, polledAt);
        polledAt = cursor;
        if (streaming) {
            inspect(claim.verify());
        } else {
            checkLog();
        }
    }

    private void checkLog() {
        long cursor = cursor();
        LogPage page = logs.read(journal.log(), cursor, 1);
        if (page.closed() || page.lastSeq() < cursor) {
            stopped.cancel();
        }
    }

    private long cursor() {
        return journal.fold().cursor(journal.log().runId());
    }

    private void repeat(String name, Duration interval, Runnable check) {
        timers.put(name, pace.scheduler().schedule(interval, () -> {
            if (attempt(check)) {
                repeat(name, interval, check);
            }
        }));
    }

    /** Returns whether the run goes on. */
    private boolean attempt(Runnable check) {
        try {
            if (!over) {
                check.run();
            }
        } catch (StoreException e) {
            LOG.log(
                    warned.getAndSet(true) ? Level.DEBUG : Level.WARNING,
                    "Could not check on run {0}: {1}",
                    journal.log().runId(),
                    e.getMessage());
        } catch (CancellationException e) {
            // The run has stopped by another way.
        }
        return !over && !stopped.isCancelled();
    }
}
