package dev.turnproof.engine.internal.follow;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** A cursor on a run's log, with the hints that say when to read on. One thread reads it at a time. */
public final class Tail implements AutoCloseable {
    private static final int PAGE_EVENTS = 256;
    private static final int PAGE_BYTES = 256 << 10;

    private final RunLogs logs;
    private final Function<SessionRef, Optional<Head>> settle;
    private final LogRef log;
    private final List<EventLog.Watch> watches;
    private long cursor;
    private int limit = PAGE_EVENTS;
    private boolean behind;

    /** The hints start before the first read, so that nothing falls between replay and live delivery. */
    public Tail(RunLogs logs, Function<SessionRef, Optional<Head>> settle, LogRef log, long afterSeq, Runnable wake) {
        this.logs = logs;
        this.settle = settle;
        this.log = log;
        this.cursor = afterSeq;
        this.watches = List.of(logs.live().watch(log, wake), logs.watch(log, () -> {
            if (!logs.live().holds(log)) {
                wake.run();
            }
        }));
    }

    /** What has been committed since the last page, as far as it fits in one. */
    public LogPage next() {
        return advance(logs.live().after(log, cursor).orElseGet(() -> logs.read(log, cursor, limit)));
    }

    /**
     * The same after a quiet spell: settles the session, since the run's engine may be gone, and trusts only the store.
     * A run of this engine is polled by its worker already, and many quiet readers would crowd out its heartbeats.
     */
    public LogPage poll() {
        if (logs.live().holds(log)) {
            return next();
        }
        requireCurrent();
        return advance(logs.read(log, cursor, limit));
    }

    /** Hands over {@link #next} or {@link #poll}. A read that may be large, and handling a large event, wait for their turn. */
    LogPage hand(boolean polling, Consumer<LogPage> reader) {
        try (var place = logs.readers().place()) {
            boolean inStore = logs.live().after(log, cursor).isEmpty();
            Optional<LogPage> small =
                    inStore && !polling && !behind ? logs.readSmall(log, cursor, limit) : Optional.empty();
            if (inStore && small.isEmpty()) {
                place.take();
            }
            LogPage page = small.map(this::advance).orElseGet(polling ? this::poll : this::next);
            if (page.entries().size() == 1
                    && page.entries().get(0).payload().toJson().encodedSize() > PAGE_BYTES) {
                place.take();
            } else {
                place.close();
            }
            reader.accept(page);
            return page;
        }
    }

    /** Whether the page that was just read is the last so far. */
    public boolean caughtUp(LogPage page) {
        return cursor >= page.lastSeq();
    }

    @Override
    public void close() {
        watches.forEach(EventLog.Watch::close);
    }

    private LogPage advance(LogPage read) {
        if (read.lastSeq() < cursor) {
            requireCurrent();
            throw new CorruptRecordException("the log of run \"" + log.runId() + "\" has lost events that it had");
        }
        LogPage page = read.within(PAGE_BYTES);
        int size = page.entries().size();
        // A store reads by count, so among large events ask for no more than fitted.
        limit = size < read.entries().size() ? size : Math.min(PAGE_EVENTS, 2 * limit);
        cursor += size;
        behind = !caughtUp(read);
        return page;
    }

    private void requireCurrent() {
        if (!settle.apply(log.session())
                .orElseThrow(log.session()::notFound)
                .key()
                .equals(log.key())) {
            throw log.notFound();
        }
    }
}
