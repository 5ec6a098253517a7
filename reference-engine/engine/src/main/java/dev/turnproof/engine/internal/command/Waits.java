package dev.turnproof.engine.internal.command;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.TurnStatus;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.follow.Tail;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.work.Worker;
import dev.turnproof.engine.internal.work.Workers;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

/** Waits until a turn ends or parks. What it returns comes only from committed events. */
public final class Waits {
    private final RunLogs logs;
    private final Pace pace;
    private final Workers workers;

    public Waits(RunLogs logs, Pace pace, Workers workers) {
        this.logs = logs;
        this.pace = pace;
        this.workers = workers;
    }

    /** Shows the host each event on this thread. */
    public Worker.Finished await(Accepted run, Host host) {
        try {
            Optional<Worker> worker = run.worker();
            if (worker.isPresent() && !host.observes()) {
                while (!pace.await(worker.get().done(), pace.poll())) {
                    pace.requireOpen();
                }
                Optional<Worker.Finished> finished = worker.get().finished();
                if (finished.isPresent()) {
                    return finished.get();
                }
            }
            return follow(run, host);
        } catch (StorageException | CancellationException e) {
            throw run.log().unconfirmed(e);
        } catch (EngineException e) {
            throw e.code() == EngineException.Code.ENGINE_CLOSED ? run.log().unconfirmed(e) : e;
        }
    }

    private Worker.Finished follow(Accepted run, Host host) {
        var fold = new TurnFold();
        LogRef log = run.log();
        read(log, fold, host, run.worker());
        while (!fold.ended() && fold.view().status() != TurnStatus.WAITING) {
            log = log.sibling(requireNonNull(fold.view().runId()));
            workers.settleNowOrLater(log.session());
            read(log, fold, host, Optional.empty());
        }
        return new Worker.Finished(fold, workers.require(log.session()));
    }

    /** Applies one run's events until its log is closed or parked. */
    private void read(LogRef log, TurnFold fold, Host host, Optional<Worker> worker) {
        var signal = new AtomicReference<>(new CountDownLatch(1));
        Runnable wake = () -> requireNonNull(signal.get()).countDown();
        try (Tail tail = workers.tail(log, 0, wake);
                var unused = pace.closing().onCancel(wake)) {
            for (boolean hinted = true; ; ) {
                pace.requireOpen();
                var next = new CountDownLatch(1);
                signal.set(next);
                Optional<RuntimeException> failure =
                        worker.filter(w -> w.done().getCount() == 0).flatMap(Worker::failure);
                LogPage page = hinted ? tail.next() : tail.poll();
                for (Entry entry : page.entries()) {
                    catchUpBefore(entry, log, fold);
                    fold.apply(entry);
                    host.observe(entry.event());
                }
                if (!tail.caughtUp(page)) {
                    hinted = true;
                } else if (page.closed() || page.last() instanceof Payload.RunInterrupted) {
                    requireEnding(log, page);
                    return;
                } else if (failure.isPresent()) {
                    throw log.unconfirmed(failure.get());
                } else {
                    // A worker that has left without ending its run leaves something to settle.
                    boolean orphaned = hinted
                            && worker.filter(w -> w.done().getCount() == 0).isPresent();
                    hinted = !orphaned && pace.await(next, pace.poll());
                }
            }
        }
    }

    /** A resumed run needs the runs before it. */
    private void catchUpBefore(Entry entry, LogRef log, TurnFold fold) {
        if (entry.payload() instanceof Payload.RunResumed resumed && fold.view().turnId() == null) {
            for (String runId = resumed.turnId(); !runId.equals(log.runId()); ) {
                logs.catchUp(fold, log.sibling(runId));
                String successor = fold.view().runId();
                if (successor == null || successor.equals(runId)) {
                    throw log.notFound();
                }
                runId = successor;
            }
        }
    }

    private static void requireEnding(LogRef log, LogPage page) {
        if (page.closed() && !(page.last() instanceof Payload.Terminal)) {
            throw new CorruptRecordException(
                    "the log of run \"" + log.runId() + "\" is closed, but has no terminal event");
        }
    }
}
