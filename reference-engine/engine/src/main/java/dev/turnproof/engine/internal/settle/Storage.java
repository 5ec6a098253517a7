package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.internal.config.Pace;
import dev.turnproof.engine.internal.files.ArtifactFiles;
import dev.turnproof.engine.internal.files.Traces;
import dev.turnproof.engine.internal.log.LogRef;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.LoggedTurn;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that an engine keeps. */
public record Storage(
        SessionRecords sessions, RunLogs logs, JointCommits joint, ArtifactFiles artifacts, Traces traces) {
    public static Storage on(Store store, @Nullable Path stateRoot, Pace pace, long cacheBytes) {
        var logs = new RunLogs(store, pace);
        LoggedTurn.Source loggedTurns = (head, turn) -> logs.foldEnded(LogRef.of(head, turn.turnId()))
                .map(fold -> fold.transcript(turn.traced() ? Traces.pathOf(head, turn.turnId()) : null));
        var sessions = new SessionRecords(store, pace, cacheBytes, loggedTurns);
        return new Storage(
                sessions,
                logs,
                new JointCommits(store, sessions),
                new ArtifactFiles(store, pace),
                new Traces(stateRoot));
    }

    /** Removes all that is filed under a storage key. The logs go first, which stops any worker that still writes. */
    void purge(Scope scope, String key) {
        logs.purge(scope, key);
        artifacts.purge(scope, key);
        traces.purge(scope, key);
    }

    /** Purges a key that the caller has written under, if a reset or delete may have purged it before that write. */
    public void sweep(SessionRef session, String key, Optional<Head> current) {
        if (current.filter(head -> head.key().equals(key)).isEmpty()) {
            purge(session.scope(), key);
        }
    }
}
