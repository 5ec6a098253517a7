package dev.turnproof.engine.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Lists;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Retry;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.model.Cancellation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A worker's side of its run's log. Deltas are committed in the background: the first within a millisecond, and those that arrive
 * during a commit as one event in the next. After one refusal or failure it writes nothing more.
 */
public final class Journal {
    /** A reply that arrives in one piece ends within this time, and then its text and its ending share one commit. */
    private static final Duration FIRST_FLUSH = Duration.ofNanos(500_000);

    private final RunLogs logs;
    private final LogRef log;
    private final TurnFold fold;
    private final Pace pace;
    private final Duration patience;
    private final Cancellation stopped;
    private final Predicate<List<Entry>> shortCut;
    private final AtomicInteger unheardAppends = new AtomicInteger();
    private final StringBuilder unsent = new StringBuilder();
    private @Nullable CountDownLatch writing;
    private boolean flushing;
    private int waiting;
    private boolean streamed;
    private volatile @Nullable RuntimeException failure;

    /**
     * @param patience how long an append outlasts storage errors
     * @param shortCut is offered each batch first, and returns whether it has committed it
     */
    public Journal(
            RunLogs logs,
            LogRef log,
            TurnFold fold,
            Pace pace,
            Duration patience,
            Cancellation stopped,
            Predicate<List<Entry>> shortCut) {
        this.shortCut = shortCut;
        this.logs = logs;
        this.log = log;
        this.fold = fold;
        this.pace = pace;
        this.patience = patience;
        this.stopped = stopped;
    }

    public LogRef log() {
        return log;
    }

    public TurnFold fold() {
        return fold;
    }

    /** What the store threw, if that is why the journal stopped. */
    public @Nullable RuntimeException failure() {
        return failure;
    }

    /** Counts a wake-up against this journal's own appends, and returns whether one of them explains it. */
    public boolean explainsWake() {
        return unheardAppends.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
    }

    /** Wake-ups can be lost, and those still owed must not hide another engine's for ever. */
    public void forgetWakes() {
        unheardAppends.set(0);
    }

    public void commit(Payload... payloads) {
        commit(firstSeq -> Stream.of(payloads).map(Fact::of).toList());
    }

    public void end(Payload.Terminal terminal) {
        commit(firstSeq -> fold.ending(Fact.of(terminal)));
    }

    /**
     * Commits any unsent text and then the facts, as one batch.
     *
     * @param facts gets the number that the first will have
     * @throws CancellationException if the journal has stopped, or stops now
     */
    public List<Entry> commit(LongFunction<List<Fact>> facts) {
        return write(acquire(), facts);
    }

    void delta(String text) {
        stopped.throwIfCancelled();
        boolean first;
        synchronized (this) {
            unsent.append(text);
            if (flushing || unsent.isEmpty()) {
                return;
            }
            flushing = true;
            first = !streamed;
            streamed = true;
        }
        if (first) {
            pace.scheduler().schedule(FIRST_FLUSH, this::flush);
            return;
        }
        // Under load, deliveries and heartbeats go first, and the text that gathers meanwhile saves commits.
        pace.scheduler().executeLast(this::flush);
    }

    private void flush() {
        try {
            for (String text = acquireForFlush(); text != null; text = acquireForFlush()) {
                write(text, firstSeq -> List.of());
            }
        } catch (CancellationException e) {
            // The worker learns of it through the cancellation.
        }
    }

    private synchronized @Nullable String acquireForFlush() {
        int end = unsent.length();
        // Half a character waits for its other half.
        end -= end > 0 && Character.isHighSurrogate(unsent.charAt(end - 1)) ? 1 : 0;
        if (end == 0 || writing != null || waiting > 0) {
            flushing = false;
            return null;
        }
        return take(end);
    }

    private String acquire() {
        synchronized (this) {
            waiting++;
        }
        try {
            while (true) {
                CountDownLatch busy;
                synchronized (this) {
                    busy = writing;
                    if (busy == null) {
                        return take(unsent.length());
                    }
                }
                pace.await(busy, pace.poll());
                stopped.throwIfCancelled();
            }
        } finally {
            synchronized (this) {
                waiting--;
            }
        }
    }

    private String take(int end) {
        writing = new CountDownLatch(1);
        String text = unsent.substring(0, end);
        unsent.delete(0, end);
        return text;
    }

    private List<Entry> write(String text, LongFunction<List<Fact>> facts) {
        try {
            stopped.throwIfCancelled();
            long cursor = fold.cursor(log.runId());
            List<Fact> delta = text.isEmpty() ? List.of() : List.of(Fact.of(new Payload.MessageDelta(text)));
            List<Fact> batch = Lists.join(delta, facts.apply(cursor + delta.size() + 1));
            if (batch.isEmpty()) {
                return List.of();
            }
            unheardAppends.incrementAndGet();
            List<Entry> entries = logs.append(log, cursor, batch, new Retry(pace, patience), shortCut)
                    .orElseThrow(() -> new CancellationException("the run's log has another writer"));
            entries.forEach(fold::apply);
            return entries;
        } catch (StoreException e) {
            failure = e;
            stopped.cancel();
            throw new CancellationException("the store failed");
        } catch (CancellationException e) {
            stopped.cancel();
            throw e;
        } finally {
            release();
        }
    }

    private synchronized void release() {
        requireNonNull(writing).countDown();
        writing = null;
    }
}
