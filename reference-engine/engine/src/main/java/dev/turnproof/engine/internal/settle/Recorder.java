package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.run.Failure;
import dev.turnproof.api.run.FailureCode;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.log.Compactions;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.Transcript;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;

/** Moves an ended turn into its session in one write, which also clears the lease and activates the next prompt. */
final class Recorder {
    private static final System.Logger LOG = System.getLogger(Recorder.class.getName());

    private final Storage storage;
    private final Pace pace;

    Recorder(Storage storage, Pace pace) {
        this.storage = storage;
        this.pace = pace;
    }

    Optional<Head> record(Head head, TurnFold fold) {
        Turn turn = fold.record(storage.traces().write(head, fold));
        Head next = head.released().advanced().touched(pace.now());
        Compactions compactions = fold.compactions();
        Head grown = next.withContext(fold.contextTokens(head.contextTokens()), compactions.archives());
        var added = Transcript.of(fold.history(), fold.messages(), List.of(turn));
        try {
            return compactions.summary() == null
                    ? storage.sessions().append(grown, added)
                    : storage.sessions().compact(grown, compactions.dropped(), compactions.summary(), added);
        } catch (RejectedException e) {
            // Trying again would be refused again, and leave the session busy for ever.
            LOG.log(Level.ERROR, "The store refused turn " + turn.id() + ", which is recorded as failed", e);
            return storage.sessions().append(next, Transcript.of(List.of(), List.of(), List.of(refused(turn))));
        }
    }

    private static Turn refused(Turn turn) {
        Failure failure = FailureCode.STORAGE.failure();
        return new Turn(
                turn.id(),
                Outcome.FAILED,
                failure.message(),
                failure,
                turn.runIds(),
                turn.artifactIds(),
                turn.trace(),
                turn.inputTokens(),
                turn.outputTokens(),
                turn.startedAt(),
                turn.endedAt());
    }
}
