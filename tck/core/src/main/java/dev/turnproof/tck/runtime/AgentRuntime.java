package dev.turnproof.tck.runtime;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An agent runtime as the kit sees it. An implementation only translates: it adds no lock, retry or check of its own.
 * A command that the runtime refuses, and a turn that fails, may throw any exception.
 */
public interface AgentRuntime extends AutoCloseable {
    /** Starts an empty session and returns its id. */
    String create(Scope scope);

    /**
     * The session as it is stored. One that does not exist is empty or has no history. Without this call, what the model
     * is sent is the evidence.
     */
    default Optional<SavedSession> read(Scope scope, String sessionId) {
        throw new UnsupportedOperationException("the runtime does not implement read");
    }

    /** Without this call, the kit's sessions stay in the storage. */
    default void delete(Scope scope, String sessionId) {
        throw new UnsupportedOperationException("the runtime does not implement delete");
    }

    /**
     * Runs a turn, and blocks until it ends or waits for a person.
     *
     * @param requestId given only to a runtime with {@link Feature#REQUEST_IDS}
     */
    TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId);

    /** Answers what a turn waits for, and blocks until the turn ends or waits again. */
    default TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        throw new UnsupportedOperationException("the runtime does not implement answer");
    }

    /**
     * Cancels the session's latest turn, without waiting for its model or its tool. It may throw for a turn that it
     * cannot reach: one that waits for a person, or runs in another instance.
     */
    default void cancel(Scope scope, String sessionId) {
        throw new UnsupportedOperationException("the runtime does not implement cancel");
    }

    /** The session's next events after the cursor, or from the start. Never waits, and is empty only at the end. */
    default List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        throw new UnsupportedOperationException("the runtime does not implement events");
    }

    @Override
    default void close() {}
}
