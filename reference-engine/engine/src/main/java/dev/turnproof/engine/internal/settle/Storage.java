package dev.turnproof.engine.internal.settle;

import dev.turnproof.api.id.Scope;
import dev.turnproof.engine.internal.files.ArtifactFiles;
import dev.turnproof.engine.internal.files.Traces;
import dev.turnproof.engine.internal.log.RunLogs;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRecords;
import dev.turnproof.engine.internal.session.SessionRef;
import java.util.Optional;

/** Everything that an engine keeps. */
public record Storage(SessionRecords sessions, RunLogs logs, ArtifactFiles artifacts, Traces traces) {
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
