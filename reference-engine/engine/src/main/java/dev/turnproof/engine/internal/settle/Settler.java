package dev.turnproof.engine.internal.settle;

import static java.util.Objects.requireNonNull;

import dev.turnproof.api.error.CorruptRecordException;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Ticket;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies {@link Step} until the session is at rest. It calls no model and no tool, and any engine may run it at any time. */
public final class Settler {
    private final Storage storage;
    private final SessionRecords sessions;
    private final Pace pace;
    private final Recorder recorder;
    private final Closer closer;

    public Settler(Storage storage, Pace pace) {
        this.storage = storage;
        this.sessions = storage.sessions();
        this.pace = pace;
        this.recorder = new Recorder(storage, pace);
        this.closer = new Closer(storage.logs(), pace);
    }

    /** The session at rest, or nothing if there is none. */
    public Optional<Settled> settle(SessionRef ref) {
        return sessions.head(ref).flatMap(this::settle);
    }

    /** Starts from a head that the caller has just read or written. */
    public Optional<Settled> settle(Head known) {
        return new Pass(known).run();
    }

    /** For a worker, which has the ended turn at hand and so need not read its log. The head may be stale. */
    public Optional<Settled> record(Head known, LogRef log, TurnFold ended) {
        Optional<Head> head = Optional.of(known);
        for (var rounds = new Rounds();
                head.filter(h -> h.isActive(log.key(), log.runId())).isPresent() && rounds.another(); ) {
            head = recorder.record(head.get(), ended).or(() -> sessions.head(log.session()));
        }
        return head.flatMap(this::settle);
    }

    /** For a worker that is about to end its turn. If nothing is returned, neither the ending nor the record is stored. */
    public Optional<Head> endAndRecord(Head known, LogRef log, TurnFold open, List<Entry> ending) {
        return recorder.endAndRecord(known, log, open, ending);
    }

    private final class Pass {
        private final Set<String> writtenUnder = new LinkedHashSet<>();
        private Head head;
        private LogPage end = new LogPage(List.of(), 0, false);

        Pass(Head head) {
            this.head = head;
        }

        Optional<Settled> run() {
            SessionRef ref = head.ref();
            Optional<Settled> rest = Optional.empty();
            for (var rounds = new Rounds(); rounds.another(); ) {
                Step step = Step.next(head, this::readLog, pace.now());
                if (step.atRest()) {
                    rest = Optional.of(new Settled(head, step));
                    break;
                }
                Optional<Head> next = take(step).or(() -> sessions.head(ref));
                if (next.isEmpty()) {
                    break;
                }
                head = next.get();
            }
            for (String key : writtenUnder) {
                storage.sweep(ref, key, rest.map(Settled::head));
            }
            return rest;
        }

        /** Returns the new head, or nothing if it has to be read again. */
        private Optional<Head> take(Step step) {
            return switch (step) {
                case PURGE -> purge();
                case ACTIVATE -> sessions.save(head.advanced());
                case EXPIRE_LEASE -> sessions.save(head.released());
                case RECORD -> record();
                case CLOSE -> close();
                default -> throw new IllegalStateException(step + " is a state of rest");
            };
        }

        private LogState readLog() {
            LogRef log = LogRef.of(head, active().runId());
            // Under a lease it only matters whether the log is closed, which saves a read.
            end = head.lease() == null
                    ? storage.logs().end(log)
                    : storage.logs().read(log, 0, 1);
            return LogState.of(end);
        }

        private Optional<Head> purge() {
            head.retiredKeys().forEach(key -> storage.purge(head.ref().scope(), key));
            if (head.deleted()) {
                sessions.remove(head);
                return Optional.empty();
            }
            return sessions.save(head.purged());
        }

        private Optional<Head> record() {
            TurnFold fold = storage.logs().fold(head, active());
            String runId = active().runId();
            if (fold.ended()) {
                writtenUnder.add(head.key());
                return recorder.record(head, fold);
            }
            String successor = fold.view().runId();
            if (fold.cursor(runId) > 0 && successor != null && !successor.equals(runId)) {
                return sessions.save(head.released().continuedAs(successor));
            }
            if (unchanged()) {
                throw new CorruptRecordException(
                        "the log of run \"" + runId + "\" is closed, but has no terminal event");
            }
            return Optional.empty();
        }

        private Optional<Head> close() {
            Ticket active = active();
            TurnFold fold = storage.logs().fold(head, active);
            // A worker may have claimed the run between the reads of head and log, and then it is not lost.
            if (fold.cursor(active.runId()) == end.lastSeq() && unchanged()) {
                String reason = active.cancelReason();
                writtenUnder.add(head.key());
                closer.close(
                        LogRef.of(head, active.runId()),
                        active,
                        fold,
                        reason == null
                                ? Payload.RunFailed.of(FailureCode.EXECUTION_LOST)
                                : new Payload.RunCancelled(reason));
            }
            return Optional.empty();
        }

        private boolean unchanged() {
            return sessions.head(head.ref())
                    .filter(now -> now.revision() == head.revision())
                    .isPresent();
        }

        private Ticket active() {
            return requireNonNull(head.active());
        }
    }
}
