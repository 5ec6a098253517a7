package dev.turnproof.engine;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.session.SessionSummary;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.internal.config.Rounds;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import dev.turnproof.engine.internal.session.Ticket;
import dev.turnproof.engine.internal.settle.Settled;
import dev.turnproof.engine.internal.settle.Step;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reset and delete: one write that retires the storage key, and then the purge. Neither needs the run's log to be readable. */
record Retirements(Parts parts) {
    Conversation reset(SessionRef ref, @Nullable Long revision) {
        retire(
                parts.unsettled(ref),
                revision,
                head -> head.reset().touched(parts.pace().now()));
        return records().load(parts.workers().require(ref)).view();
    }

    void delete(SessionRef ref, @Nullable Long revision) {
        Head head = parts.unsettled(ref);
        try {
            retire(head, revision, Head::tombstone);
        } catch (EngineException e) {
            // It was there and is gone, perhaps by this call's own write whose outcome was in doubt.
            if (e.code() != EngineException.Code.SESSION_NOT_FOUND) {
                throw e;
            }
        }
        parts.workers().settle(ref);
    }

    boolean deleteIfUnused(SessionRef ref, Instant cutoff) {
        Optional<Head> deleted = parts.workers()
                .settle(ref)
                .filter(rest -> rest.state() == Step.IDLE || rest.state() == Step.WAITING)
                .map(Settled::head)
                .filter(head -> {
                    SessionSummary summary = SessionSummary.fromJson(head.json());
                    return summary.retention().equals(Conversation.ONE_OFF)
                            && !summary.updatedAt().isAfter(cutoff);
                })
                .flatMap(head -> records().clear(head.tombstone()));
        deleted.ifPresent(tombstone -> parts.workers().settle(ref));
        return deleted.isPresent();
    }

    private void retire(Head first, @Nullable Long revision, UnaryOperator<Head> change) {
        Head head = first;
        for (var rounds = new Rounds();
                records().clear(change.apply(head.requireRevision(revision))).isEmpty();
                rounds.another()) {
            head = parts.unsettled(head.ref());
        }
        Ticket active = head.active();
        if (active != null) {
            parts.workers().stop(LogRef.of(head, active.runId()));
        }
    }

    private SessionRecords records() {
        return parts.storage().sessions();
    }
}
