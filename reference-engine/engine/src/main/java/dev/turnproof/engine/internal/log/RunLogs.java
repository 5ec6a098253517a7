package dev.turnproof.engine.internal.log;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RunClosedException;
import dev.turnproof.api.error.SequenceConflictException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.event.EventPage;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.SmallReads;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Retry;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Ticket;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads and appends to the logs of runs. */
public final class RunLogs {
    private final Store store;
    private final Pace pace;
    private final LiveLogs live = new LiveLogs();
    private final Turnstile readers = new Turnstile();

    public RunLogs(Store store, Pace pace) {
        this.store = store;
        this.pace = pace;
    }

    public LiveLogs live() {
        return live;
    }

    /** For those who read on behalf of a client, of whom there may be thousands. */
    public Turnstile readers() {
        return readers;
    }

    public LogPage read(LogRef log, long afterSeq, int limit) {
        return read(log, afterSeq, limit, pace.retry());
    }

    /** A read that needs no place among the {@link #readers}, where the store has one and the page is small. */
    public Optional<LogPage> readSmall(LogRef log, long afterSeq, int limit) {
        try {
            return Retry.once(() -> port(log) instanceof SmallReads small
                            ? small.tryRead(log.key(), log.runId(), afterSeq, limit)
                            : Optional.<EventPage>empty())
                    .map(page -> decode(log, afterSeq, page));
        } catch (StorageException e) {
            // The ordinary read knows how long to try again.
            return Optional.empty();
        }
    }

    /** The last two entries, which hold all of a park or an answer. */
    public LogPage end(LogRef log) {
        LogPage page = read(log, 0, 1);
        for (var rounds = new Rounds(); !reachesEnd(page) && rounds.another(); ) {
            page = read(log, Math.max(0, page.lastSeq() - 2), Limits.EVENT_PAGE);
        }
        int size = page.entries().size();
        return new LogPage(page.entries().subList(Math.max(0, size - 2), size), page.lastSeq(), page.closed());
    }

    /** Folds the runs of an accepted turn, as far as their logs go. */
    public TurnFold fold(Head head, Ticket ticket) {
        var fold = new TurnFold(ticket);
        for (String runId : ticket.runIds()) {
            catchUp(fold, LogRef.of(head, runId));
        }
        return fold;
    }

    /** Folds a turn from its first run on, and returns it if it has ended. */
    public Optional<TurnFold> foldEnded(LogRef first) {
        var fold = new TurnFold();
        for (String runId = first.runId(); runId != null && fold.cursor(runId) == 0; ) {
            catchUp(fold, first.sibling(runId));
            runId = fold.cursor(runId) == 0 ? null : fold.view().runId();
        }
        return Optional.of(fold).filter(TurnFold::ended);
    }

    /** Applies what the fold has not seen of this log. */
    public void catchUp(TurnFold fold, LogRef log) {
        long cursor = fold.cursor(log.runId());
        LogPage page;
        do {
            page = read(log, cursor, Limits.EVENT_PAGE);
            page.entries().forEach(fold::apply);
            cursor += page.entries().size();
        } while (!reachesEnd(page));
    }

    /**
     * Numbers the facts and commits them as one batch, which a terminal event closes the log with.
     *
     * @return the entries, or nothing if the log refused them
     */
    public Optional<List<Entry>> append(LogRef log, long afterSeq, List<Fact> facts, Retry retry) {
        return append(log, afterSeq, facts, retry, entries -> false);
    }

    /** @param shortCut is offered the entries first, and returns whether it has committed them */
    public Optional<List<Entry>> append(
            LogRef log, long afterSeq, List<Fact> facts, Retry retry, Predicate<List<Entry>> shortCut) {
        List<Entry> entries = number(log, afterSeq, facts);
        if (!commit(log, afterSeq, entries, retry, shortCut)) {
            return Optional.empty();
        }
        live.committed(log, entries);
        return Optional.of(entries);
    }

    public List<Entry> number(LogRef log, long afterSeq, List<Fact> facts) {
        Instant now = pace.now();
        var entries = new ArrayList<Entry>();
        for (Fact fact : facts) {
            long seq = afterSeq + entries.size() + 1;
            entries.add(
                    new Entry(new RunEvent(log.session().id(), log.runId(), seq, now, fact.payload()), fact.hidden()));
        }
        return entries;
    }

    /** The store's own hint, which also tells of other engines' appends. */
    public EventLog.Watch watch(LogRef log, Runnable wake) {
        try {
            return port(log).watch(log.key(), log.runId(), wake);
        } catch (RuntimeException e) {
            System.getLogger(RunLogs.class.getName()).log(Level.WARNING, "Cannot watch a run, so it is only polled", e);
            return () -> {};
        }
    }

    public void purge(Scope scope, String key) {
        pace.retry().run(() -> store.events(scope).purge(key));
    }

    private boolean commit(
            LogRef log, long afterSeq, List<Entry> entries, Retry retry, Predicate<List<Entry>> shortCut) {
        StorageException doubt = null;
        try {
            if (shortCut.test(entries)) {
                return true;
            }
        } catch (StorageException e) {
            doubt = e;
        }
        EventBatch batch = Entry.batch(entries);
        while (true) {
            boolean refused = false;
            try {
                return Retry.once(() -> {
                    port(log).append(log.key(), log.runId(), batch);
                    return true;
                });
            } catch (RunClosedException | SequenceConflictException e) {
                refused = true;
            } catch (StorageException e) {
                doubt = e;
            }
            if (doubt == null) {
                return false;
            }
            // A batch is atomic, so its last event stands for all of it.
            LogPage page = read(log, batch.lastSeq() - 1, 1, retry);
            if (refused || page.lastSeq() != afterSeq) {
                return page.entries().contains(entries.get(entries.size() - 1));
            }
            retry.pauseAfter(doubt);
        }
    }

    private LogPage read(LogRef log, long afterSeq, int limit, Retry retry) {
        return decode(log, afterSeq, retry.get(() -> port(log).read(log.key(), log.runId(), afterSeq, limit)));
    }

    private static LogPage decode(LogRef log, long afterSeq, EventPage page) {
        var entries = new ArrayList<Entry>(page.events().size());
        try {
            for (StoredEvent stored : page.events()) {
                Entry entry = Entry.read(stored);
                if (entry.event().seq() != afterSeq + entries.size() + 1
                        || !entry.event().runId().equals(log.runId())) {
                    throw new JsonException(
                            "another event stands where number " + (afterSeq + entries.size() + 1) + " belongs");
                }
                entries.add(entry);
            }
            if (entries.isEmpty() && page.lastSeq() > afterSeq) {
                throw new JsonException("event " + (afterSeq + 1) + " is missing");
            }
        } catch (JsonException e) {
            throw new CorruptRecordException("the log of run \"" + log.runId() + "\" is damaged: " + e.getMessage(), e);
        }
        return new LogPage(entries, page.lastSeq(), page.closed());
    }

    private static boolean reachesEnd(LogPage page) {
        return page.entries().isEmpty()
                || page.entries().get(page.entries().size() - 1).event().seq() >= page.lastSeq();
    }

    private EventLog port(LogRef log) {
        return store.events(log.session().scope());
    }
}
