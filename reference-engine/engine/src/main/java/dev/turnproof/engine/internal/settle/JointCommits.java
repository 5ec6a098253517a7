package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.RevisionConflictException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.internal.JointAppends;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.log.Entry;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.Transcript;
import java.util.List;
import java.util.Optional;

/**
 * Commits two neighbouring steps of the protocol at once, on a store that can. Both or neither are stored, which are
 * outcomes that the two steps have anyway, so recovery need not know of it.
 */
public final class JointCommits {
    private final Store store;
    private final SessionRecords sessions;

    JointCommits(Store store, SessionRecords sessions) {
        this.store = store;
        this.sessions = sessions;
    }

    public boolean areOffered(Scope scope) {
        try {
            return store.sessions(scope) instanceof JointAppends port && port.sharesCommitsWith(store.events(scope));
        } catch (RuntimeException e) {
            // The steps themselves know what to do about a store that fails.
            return false;
        }
    }

    /**
     * Only where they {@linkplain #areOffered are offered}.
     *
     * @return the head that includes the write, or nothing if the caller has to take the steps one by one
     */
    public Optional<Head> append(Head changed, Transcript added, LogRef log, List<Entry> entries) {
        try {
            EventBatch batch = Entry.batch(entries);
            return sessions.append(
                    changed,
                    added,
                    (addition, revision) -> ((JointAppends)
                                    store.sessions(log.session().scope()))
                            .tryAppend(addition, revision, log.key(), log.runId(), batch)
                            .orElseThrow(() -> new RevisionConflictException(addition.id(), revision)));
        } catch (RejectedException e) {
            // One by one shows which port refuses, and each refusal has its own remedy.
            return Optional.empty();
        }
    }
}
