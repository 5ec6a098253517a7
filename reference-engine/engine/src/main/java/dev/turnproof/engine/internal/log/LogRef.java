package dev.turnproof.engine.internal.log;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.internal.config.Digests;
import dev.turnproof.engine.internal.session.Head;
import dev.turnproof.engine.internal.session.SessionRef;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names a run's log, which is filed under the session's storage key. */
public record LogRef(SessionRef session, String key, String runId) {
    private static final Pattern MINTED = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    public static LogRef of(Head head, String runId) {
        return new LogRef(head.ref(), head.key(), runId);
    }

    /** For an id that a caller gave. One that the engine cannot have minted is missing, without asking the store. */
    public static LogRef asked(Head head, String runId) {
        LogRef log = of(head, Ids.require("run id", runId));
        if (!isMinted(runId)) {
            throw log.notFound();
        }
        return log;
    }

    /** The run that a command makes. A request id always gives the same one, so it needs no index. */
    public static LogRef minted(Head head, @Nullable String requestId) {
        return of(head, requestId == null ? UUID.randomUUID().toString() : Digests.uuid(head.key() + requestId));
    }

    /** Whether the id has the form of those that the engine makes for runs and artifacts. */
    public static boolean isMinted(String id) {
        return MINTED.matcher(id).matches();
    }

    public LogRef sibling(String runId) {
        return new LogRef(session, key, runId);
    }

    public RunRef run() {
        return new RunRef(session.id(), runId);
    }

    public EngineException notFound() {
        return new EngineException(
                EngineException.Code.RUN_NOT_FOUND, "session \"" + session.id() + "\" has no run \"" + runId + "\"");
    }

    public EngineException unconfirmed(Throwable cause) {
        return new EngineException(
                EngineException.Code.UNCONFIRMED,
                "the state of run \"" + runId + "\" could not be confirmed: " + cause.getMessage(),
                runId,
                cause);
    }
}
