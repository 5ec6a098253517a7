package dev.turnproof.engine.internal.work;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Interrupter;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Settings;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.Facts;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.loop.Execution;
import dev.turnproof.engine.internal.loop.Journal;
import dev.turnproof.engine.internal.loop.TurnLoop;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Snapshot;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.settle.Closer;
import dev.turnproof.engine.internal.settle.Settled;
import dev.turnproof.engine.internal.settle.Step;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.model.Cancellation;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Executes one run at most once: claims it, wins its first event, checks the head once more, and runs the loop. */
public final class Worker {
    private static final System.Logger LOG = System.getLogger(Worker.class.getName());

    /** A turn that this worker ended or parked, and the session afterwards. */
    public record Finished(TurnFold fold, Head head) {}

    private final Workers workers;
    private final Settings settings;
    private final Storage storage;
    private final Pace pace;
    private final LogRef log;
    private final Ticket ticket;
    private final Host host;
    private final TurnFold fold;
    private final Journal journal;
    private final Cancellation stopped = new Cancellation();
    private final Interrupter interrupter = new Interrupter();
    private final CountDownLatch done = new CountDownLatch(1);
    private int tries = 1;
    private volatile @Nullable Claim claim;
    private volatile @Nullable LeaseKeeper leaseKeeper;
    private volatile @Nullable Finished finished;
    private volatile @Nullable RuntimeException failure;

    Worker(Workers workers, Settings settings, Storage storage, Pace pace, LogRef log, Ticket ticket, Host host) {
        this.workers = workers;
        this.settings = settings;
        this.storage = storage;
        this.pace = pace;
        this.log = log;
        this.ticket = ticket;
        this.host = host;
        this.fold = new TurnFold(ticket);
        this.journal =
                new Journal(storage.logs(), log, fold, pace, settings.leaseDuration(), stopped, this::endAndRecord);
        stopped.onCancel(this::onStop);
    }

    /** Opens when there is no more to wait for here, which a tool that ignores a cancel does not delay. */
    public CountDownLatch done() {
        return done;
    }

    public Optional<Finished> finished() {
        return Optional.ofNullable(finished);
    }

    /** What the store threw, if this worker gave up. */
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    LogRef log() {
        return log;
    }

    int tries() {
        return tries;
    }

    /** Another try at the same run, for the same host. */
    Worker again() {
        var next = new Worker(workers, settings, storage, pace, log, ticket, host);
        next.tries = tries + 1;
        return next;
    }

    void stop() {
        stopped.cancel();
    }

    void nudge() {
        LeaseKeeper watching = leaseKeeper;
        if (watching != null) {
            watching.nudge();
        }
    }

    void run(Head head, HeadStart start) {
        try {
            execute(head, start);
        } catch (CancellationException | EngineException e) {
            failure = journal.failure();
        } catch (RuntimeException e) {
            failure = e;
        } finally {
            storage.logs().live().drop(log);
            finish();
        }
    }

    private void execute(Head ready, HeadStart start) {
        Claim held = start.token() > 0 ? new Claim(storage.sessions(), log, ready, start.token()) : claim(ready);
        claim = held;
        start.opening().forEach(fold::apply);
        stopped.throwIfCancelled();
        try (var watching = new LeaseKeeper(pace, storage.logs(), journal, held, settings.leaseDuration(), stopped)) {
            leaseKeeper = watching;
            boolean opened = !start.opening().isEmpty();
            storage.logs().live().hold(log, opened ? start.opening() : open(ready));
            workers.observe(log, host);
            // A purged log takes a first event too, so winning it apart from the lease proves nothing about a reset.
            watching.inspect(opened ? held.held() : held.verify());
            stopped.throwIfCancelled();
            Snapshot stored = storage.sessions().load(held.known());
            if (stored.head().isActive(log.key(), log.runId())) {
                new TurnLoop(new Execution(
                                settings,
                                host,
                                stored,
                                journal,
                                storage.sessions(),
                                storage.artifacts(),
                                stopped,
                                interrupter))
                        .run();
            }
        }
    }

    private List<Entry> open(Head ready) {
        List<String> runIds = ticket.runIds();
        runIds.subList(0, runIds.size() - 1).forEach(earlier -> storage.logs().catchUp(fold, log.sibling(earlier)));
        Fact opening = Facts.opening(ticket, ready.settings().or(settings.defaults()));
        return journal.commit(firstSeq -> List.of(opening));
    }

    private boolean endAndRecord(List<Entry> batch) {
        if (!batch.get(batch.size() - 1).event().terminal()) {
            return false;
        }
        Claim held = requireNonNull(claim);
        Optional<Head> recorded = held.held().flatMap(head -> workers.settler().endAndRecord(head, log, fold, batch));
        recorded.ifPresent(held::endedIn);
        return recorded.isPresent();
    }

    private Claim claim(Head ready) {
        stopped.throwIfCancelled();
        Head leased = ready.leased(settings.owner(), pace.now().plus(settings.leaseDuration()));
        Head saved =
                storage.sessions().save(leased).orElseThrow(() -> new CancellationException("the head has changed"));
        return new Claim(
                storage.sessions(), log, saved, requireNonNull(leased.lease()).token());
    }

    private void finish() {
        Optional<Settled> rest = Optional.empty();
        try {
            rest = handBack();
            storage.sweep(log.session(), log.key(), rest.map(Settled::head));
            // Judged by this worker's own fold, which is whole if it wrote the last event.
            if (fold.ended()
                    || (fold.view().status() == TurnStatus.WAITING
                            && rest.filter(s -> s.state() == Step.WAITING).isPresent())) {
                finished =
                        rest.map(settled -> new Finished(fold, settled.head())).orElse(null);
            }
        } catch (RuntimeException e) {
            failure = e;
        } finally {
            if (failure != null) {
                LOG.log(Level.WARNING, "The store failed under run {0}: {1}", log.runId(), failure.getMessage());
            }
            workers.finished(this, rest);
            done.countDown();
            storage.logs().live().drop(log);
        }
    }

    private Optional<Settled> handBack() {
        if (claim == null) {
            return workers.settler().settle(log.session());
        }
        if (failure instanceof RejectedException || failure instanceof CorruptRecordException) {
            new Closer(storage.logs(), pace).close(log, ticket, fold, Payload.RunFailed.of(FailureCode.STORAGE));
        }
        if (fold.ended()) {
            return workers.settler().record(claim.known(), log, fold);
        }
        claim.release();
        return workers.settler().settle(log.session());
    }

    private void onStop() {
        interrupter.fire();
        storage.logs().live().drop(log);
        if (journal.failure() == null) {
            done.countDown();
        }
    }
}
