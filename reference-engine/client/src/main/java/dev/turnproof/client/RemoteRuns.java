package dev.turnproof.client;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.client.internal.Paths;
import java.util.UUID;

/**
 * Commands and events. A command keeps one request id over all its attempts, so it takes effect once. Give your own id
 * to keep that true across a restart of your program.
 */
public final class RemoteRuns {

    private final Transport transport;
    private final SessionCache cache;

    RemoteRuns(Transport transport, SessionCache cache) {
        this.transport = transport;
        this.cache = cache;
    }

    /** Starts a turn. A busy session refuses it with {@code session_busy}. */
    public RunRef send(String sessionId, String prompt) {
        return send(sessionId, prompt, newRequestId());
    }

    public RunRef send(String sessionId, String prompt, String requestId) {
        return start(sessionId, Paths.session(sessionId) + "/runs", JsonObject.EMPTY.with("prompt", prompt), requestId);
    }

    /** Starts a turn after those that the session has already accepted. */
    public RunRef enqueue(String sessionId, String prompt) {
        return enqueue(sessionId, prompt, newRequestId());
    }

    public RunRef enqueue(String sessionId, String prompt, String requestId) {
        return start(
                sessionId, Paths.session(sessionId) + "/queue", JsonObject.EMPTY.with("prompt", prompt), requestId);
    }

    /** Starts a turn with the session's last prompt. */
    public RunRef sendAgain(String sessionId) {
        return start(sessionId, Paths.session(sessionId) + "/continue", JsonObject.EMPTY, newRequestId());
    }

    /** Answers a parked run, and returns the run in which the turn goes on. */
    public RunRef answer(RunRef parked, String interactionId, Answer answer) {
        return answer(parked, interactionId, answer, newRequestId());
    }

    public RunRef answer(RunRef parked, String interactionId, Answer answer, String requestId) {
        var body = JsonObject.EMPTY.with("interactionId", interactionId).with("answer", answer.toJson());
        return start(parked.sessionId(), Paths.run(parked) + "/answer", body, requestId);
    }

    /** Returns the turn's terminal event, which is not {@code run.cancelled} if the turn ended first. */
    public RunEvent cancel(RunRef run) {
        return RunEvent.fromJson(command(run.sessionId(), Paths.run(run) + "/cancel", JsonObject.EMPTY));
    }

    /** One page of what the run has stored after that number. */
    public RunPage events(RunRef run, long afterSeq) {
        return RunPage.fromJson(
                transport.call(transport.get(Paths.events(run, afterSeq))).json());
    }

    /** Blocks until the turn has ended or waits for an answer, over any number of connections. */
    public ActiveTurn follow(RunRef run) {
        return follow(run, (event, view) -> {});
    }

    public ActiveTurn follow(RunRef run, TurnListener listener) {
        return follow(run.sessionId(), ActiveTurn.startingAt(run.runId()), listener);
    }

    /**
     * Carries on from a view that an earlier call gave, as after an answer. Interrupting the thread drops the
     * connection and leaves the run alone.
     */
    public ActiveTurn follow(String sessionId, ActiveTurn view, TurnListener listener) {
        return new Follower(transport, cache, sessionId, view, listener, this::events).follow();
    }

    private RunRef start(String sessionId, String path, JsonObject body, String requestId) {
        return new RunRef(
                sessionId,
                command(sessionId, path, body.with("requestId", requestId)).string("runId"));
    }

    private JsonObject command(String sessionId, String path, JsonObject body) {
        try {
            return transport.call(transport.write("POST", path, body)).json();
        } finally {
            cache.drop(sessionId);
        }
    }

    private static String newRequestId() {
        return UUID.randomUUID().toString();
    }
}
