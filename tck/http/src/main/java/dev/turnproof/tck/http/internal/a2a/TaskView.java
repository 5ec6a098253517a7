package dev.turnproof.tck.http.internal.a2a;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentResponse;
import java.time.Duration;
import java.util.Optional;

/** Follows one task through a stream, and by polling where there is none. */
final class TaskView implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(10);

    private final A2aClient client;
    private final AgentResponse response;
    private final boolean beginsWithTask;
    private TaskState state;
    private boolean isFromBeforeTheAnswer;

    /** Reads the first event. If the message continues a task, that event may still show the task as waiting for it. */
    TaskView(A2aClient client, AgentResponse response, boolean continues) {
        this.client = client;
        this.response = response;
        try {
            JsonObject first =
                    client.result(response.next().orElseThrow(() -> new AgentException("the answer is empty")));
            beginsWithTask = first.has("task");
            state = TaskState.UNKNOWN.after(first);
            isFromBeforeTheAnswer = continues && beginsWithTask && state.is(Outcome.WAITING);
        } catch (RuntimeException e) {
            response.close();
            throw e;
        }
    }

    TaskState state() {
        return state;
    }

    boolean beginsWithTask() {
        return beginsWithTask;
    }

    /** Until the task has ended or waits. A stream may stay open for a waiting task, so that is not read to its end. */
    TaskState untilSettled() {
        try (response) {
            while (state.outcome().isEmpty() || isFromBeforeTheAnswer) {
                // A task outlives its streams, so one that ends early leaves a client to poll.
                if (!response.isStream() || !advance()) {
                    new Cancellation().sleep(POLL);
                    state = client.get(state.id());
                    isFromBeforeTheAnswer = false;
                }
            }
            return state;
        }
    }

    /** To the end of the stream, whatever state that leaves. */
    TaskState untilClosed() {
        if (!response.isStream()) {
            return untilSettled();
        }
        try (response) {
            boolean isOpen = true;
            while (isOpen) {
                isOpen = advance();
            }
            return state;
        }
    }

    private boolean advance() {
        Optional<JsonObject> event = response.next().map(client::result);
        event.ifPresent(next -> state = state.after(next));
        isFromBeforeTheAnswer &=
                event.filter(next -> next.has("artifactUpdate")).isPresent();
        return event.isPresent();
    }

    @Override
    public void close() {
        response.close();
    }

    @Override
    public String toString() {
        return state.toString();
    }
}
