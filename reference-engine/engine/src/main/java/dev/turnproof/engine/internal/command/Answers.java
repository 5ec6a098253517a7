package dev.turnproof.engine.internal.command;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.Fact;
import dev.turnproof.engine.internal.log.LogPage;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Reserve;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.settle.Storage;
import dev.turnproof.engine.internal.work.Workers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers parked runs. The answer closes the log in one batch, so of all who race only one wins. */
public final class Answers {
    private final SessionRecords sessions;
    private final RunLogs logs;
    private final Pace pace;
    private final Workers workers;

    public Answers(Storage storage, Pace pace, Workers workers) {
        this.sessions = storage.sessions();
        this.logs = storage.logs();
        this.pace = pace;
        this.workers = workers;
    }

    /** Returns the run that carries on. */
    public Accepted answer(
            SessionRef ref, String runId, Payload.InteractionAnswered answer, @Nullable String requestId, Host host) {
        workers.requireAccepting();
        Head head = workers.require(ref);
        LogRef parked = LogRef.asked(head, runId);
        LogRef next = LogRef.minted(head, requestId);
        List<Payload> batch = List.of(answer, new Payload.RunContinued(next.runId()));
        // Read before the parked log: if that is still open afterwards, it was another command that took the id.
        boolean taken = requestId != null
                && (head.ticketOf(next.runId()).isPresent()
                        || logs.read(next, 0, 1).lastSeq() > 0);
        Runnable release = workers.reserve(next, host);
        try {
            for (var rounds = new Rounds(); rounds.another(); ) {
                LogPage end = logs.end(parked);
                List<Payload> last = end.entries().stream().map(Entry::payload).toList();
                if (last.equals(batch)) {
                    break;
                }
                if (last.isEmpty() && head.ticketOf(runId).isEmpty()) {
                    throw parked.notFound();
                }
                if (taken || last.contains(batch.get(1))) {
                    // A purge since the head was read makes an honest repeat look like another request.
                    throw workers.require(ref).key().equals(parked.key())
                            ? Prompts.requestConflict(next)
                            : parked.notFound();
                }
                requireWaiting(parked, last, answer);
                requireRoom(head, parked);
                if (append(parked, end.lastSeq(), batch, next)) {
                    break;
                }
            }
            workers.settleNowOrLater(ref);
            return new Accepted(next, workers.find(next));
        } finally {
            release.run();
        }
    }

    /** Once the answer is in the log the session has to take the next run, so a full one must refuse before. */
    private void requireRoom(Head known, LogRef parked) {
        Head head = known;
        for (var rounds = new Rounds();
                head.ticketOf(parked.runId()).filter(Reserve::runsOut).isPresent()
                        && sessions.save(Reserve.claim(head)).isEmpty();
                rounds.another()) {
            head = workers.require(parked.session());
        }
    }

    private boolean append(LogRef parked, long afterSeq, List<Payload> batch, LogRef next) {
        try {
            return logs.append(parked, afterSeq, batch.stream().map(Fact::of).toList(), pace.retry())
                    .isPresent();
        } catch (StorageException e) {
            workers.mind(parked.session());
            throw next.unconfirmed(e);
        }
    }

    private static void requireWaiting(LogRef parked, List<Payload> last, Payload.InteractionAnswered answer) {
        if (!(last.size() == 2
                && last.get(0) instanceof Payload.InteractionRequired required
                && last.get(1).equals(new Payload.RunInterrupted(answer.interactionId())))) {
            throw new EngineException(
                    EngineException.Code.NOT_WAITING,
                    "run \"" + parked.runId() + "\" is not waiting for that interaction",
                    parked.runId(),
                    null);
        }
        Interaction.Kind kind = required.interaction().kind();
        if (kind != answer.answer().kind()) {
            throw new RejectedException(
                    kind == Interaction.Kind.QUESTION
                            ? "a question is answered with text"
                            : "an approval is answered with yes or no");
        }
    }
}
