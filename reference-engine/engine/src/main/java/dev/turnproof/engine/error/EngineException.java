package dev.turnproof.engine.error;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The engine refused a command, or could not confirm it. Only {@link Code#UNCONFIRMED} may have changed anything. */
public final class EngineException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The stable name of each refusal. */
    public enum Code {
        /** Also the answer for another scope's session. */
        SESSION_NOT_FOUND,
        RUN_NOT_FOUND,
        /** The session has an active run, which {@link #runId()} names. */
        SESSION_BUSY,
        /** The request id was used before with another body. */
        REQUEST_CONFLICT,
        /** The run does not wait for that interaction, or no longer does. */
        NOT_WAITING,
        NOTHING_TO_CONTINUE,
        QUEUE_FULL,
        /** The cursor is past the end of the run's log. */
        CURSOR_AHEAD,
        /** Storage failed, or the wait was cut short. The run that {@link #runId()} names may or may not go on. */
        UNCONFIRMED,
        ENGINE_CLOSED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Code code;
    private final @Nullable String runId;

    public EngineException(Code code, String message) {
        this(code, message, null, null);
    }

    public EngineException(Code code, String message, @Nullable String runId, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
        this.runId = runId;
    }

    public Code code() {
        return code;
    }

    public @Nullable String runId() {
        return runId;
    }
}
