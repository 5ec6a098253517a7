package dev.turnproof.engine.internal.command;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Reserve;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.settle.Closer;
import dev.turnproof.engine.internal.settle.Settled;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.internal.work.Workers;
import java.util.List;
import java.util.Optional;

/** Cancels turns by closing the log of their latest run, from any engine. */
public final class Cancels {
    /** After this many lost races for the next number, the lease's owner is asked to end the run. */
    private static final int TRIES = 2;

    private final Storage storage;
    private final Pace pace;
    private final Workers workers;
    private final Closer closer;

    public Cancels(Storage storage, Pace pace, Workers workers) {
        this.storage = storage;
        this.pace = pace;
        this.workers = workers;
        this.closer = new Closer(storage.logs(), pace);
    }

    /** Returns the event that ended the run's turn, whoever wrote it. */
    public RunEvent cancel(SessionRef ref, String runId, String reason) {
        Head head = workers.require(ref);
        LogRef log = LogRef.asked(head, runId);
        try {
            for (var rounds = new Rounds(); ; head = workers.require(ref)) {
                rounds.another();
                if (!head.key().equals(log.key())) {
                    storage.sweep(ref, log.key(), Optional.of(head));
                    throw log.notFound();
                }
                Optional<Ticket> open = head.ticketOf(log.runId());
                if (open.isPresent()) {
                    log = log.sibling(open.get().runId());
                    if (head.waiting().contains(open.get())
                            && leaveQueue(head, log, reason).isEmpty()) {
                        continue;
                    }
                    TurnFold fold = close(head, log, open.get(), reason);
                    if (fold.ended()) {
                        return ended(log, fold);
                    }
                    continue;
                }
                List<Entry> end = storage.logs().end(log).entries();
                RunEvent last = end.isEmpty() ? null : end.get(end.size() - 1).event();
                if (last == null || !last.terminal()) {
                    throw log.notFound();
                }
                if (!(last.payload() instanceof Payload.RunContinued continued)) {
                    return last;
                }
                log = log.sibling(continued.nextRunId());
            }
        } catch (StorageException e) {
            workers.mind(ref);
            throw log.unconfirmed(e);
        }
    }

    /** Comes before the event, so whoever hears of the cancel and then reads the session finds the prompt gone. */
    private Optional<Head> leaveQueue(Head head, LogRef log, String reason) {
        try {
            return storage.sessions().save(Reserve.claim(head.cancellingQueued(log.runId(), reason)));
        } catch (RejectedException full) {
            return storage.sessions().save(head.cancellingQueued(log.runId(), "cancelled"));
        }
    }

    /** Returns the fold, which has not ended if an answer won or the owner is still ahead. */
    private TurnFold close(Head head, LogRef log, Ticket ticket, String reason) {
        TurnFold fold = storage.logs().fold(head, ticket);
        for (int tries = 0; tries < TRIES; tries++) {
            if (fold.ended()
                    || movedOn(fold, log)
                    || closer.close(log, ticket, fold, new Payload.RunCancelled(reason))) {
                return fold;
            }
            storage.logs().catchUp(fold, log);
        }
        if (!fold.ended() && !movedOn(fold, log)) {
            flag(log, reason);
        }
        return fold;
    }

    private void flag(LogRef log, String reason) {
        Optional<Head> head =
                storage.sessions().head(log.session()).filter(now -> now.isActive(log.key(), log.runId()));
        Optional<Ticket> active = head.map(Head::active);
        if (active.isPresent() && active.get().cancelReason() == null) {
            var unused =
                    storage.sessions().save(head.get().withActive(active.get().cancelling(reason)));
            workers.nudge(log);
        } else {
            pace.pause(pace.poll().dividedBy(10));
        }
    }

    private RunEvent ended(LogRef log, TurnFold fold) {
        workers.stop(log);
        try {
            storage.sweep(
                    log.session(), log.key(), workers.settle(log.session()).map(Settled::head));
        } catch (StorageException e) {
            workers.mind(log.session());
        }
        List<RunEvent> events = fold.trace();
        return events.get(events.size() - 1);
    }

    /** Whether this run is closed by an answer. */
    private static boolean movedOn(TurnFold fold, LogRef log) {
        return fold.cursor(log.runId()) > 0 && !log.runId().equals(fold.view().runId());
    }
}
