package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.config.Sizes;
import dev.turnproof.engine.internal.log.Compactions;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.TurnFold;
import dev.turnproof.engine.internal.session.Addition;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.LoggedTurn;
import dev.turnproof.engine.internal.session.Reserve;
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

    /** The log has decided the outcome, so a refusal by the session store changes only where the content is kept. */
    Optional<Head> record(Head head, TurnFold fold) {
        String trace = storage.traces().write(head, fold);
        Transcript added = fold.transcript(trace);
        Head next = withoutTurn(head);
        try {
            return save(next, fold, added);
        } catch (RejectedException e) {
            var logged = new LoggedTurn(added.turns().get(0).id(), trace != null);
            LOG.log(
                    Level.WARNING,
                    "The session store refused turn {0}, which is read from its log instead: {1}",
                    logged.turnId(),
                    e.getMessage());
            return saveLogged(next, fold, logged);
        }
    }

    /** Records the turn in the commit that ends it. A trace may be written only once the ending is certain. */
    Optional<Head> endAndRecord(Head head, LogRef log, TurnFold open, List<Entry> ending) {
        if (storage.traces().areKept()
                || open.compactions().summary() != null
                || !storage.joint().areOffered(head.ref().scope())) {
            return Optional.empty();
        }
        TurnFold fold = open.after(ending);
        return storage.joint().append(grown(withoutTurn(head), fold), fold.transcript(null), log, ending);
    }

    private Head withoutTurn(Head head) {
        return head.released().advanced().touched(pace.now());
    }

    private static Head grown(Head next, TurnFold fold) {
        return Reserve.claim(next.withContext(
                fold.contextTokens(next.contextTokens()), fold.compactions().archives()));
    }

    private Optional<Head> saveLogged(Head next, TurnFold fold, LoggedTurn logged) {
        if (fold.compactions().summary() != null) {
            try {
                return save(next, fold, logged);
            } catch (RejectedException e) {
                LOG.log(
                        Level.WARNING,
                        "The session store refused a summary, so history stays whole: {0}",
                        e.getMessage());
            }
        }
        long tokens = next.contextTokens() + Sizes.tokens(fold.history());
        return storage.sessions().append(next.withContext(tokens, List.of()), logged);
    }

    private Optional<Head> save(Head next, TurnFold fold, Addition added) {
        Compactions compactions = fold.compactions();
        Head grown = grown(next, fold);
        return compactions.summary() == null
                ? storage.sessions().append(grown, added)
                : storage.sessions().compact(grown, compactions.dropped(), compactions.summary(), added);
    }
}
