package dev.turnproof.tck.http.subject;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.run.ActiveTurn;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.client.ApiException;
import dev.turnproof.client.EngineClient;
import dev.turnproof.client.RemoteRuns;
import dev.turnproof.tck.http.internal.Http;
import dev.turnproof.tck.internal.runtime.reference.EngineViews;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server as a runtime. Its client retries no command, so that a rule sees each answer as it was given. */
final class HttpRuntime implements AgentRuntime {

    private final RunningServer server;
    private final Function<Scope, String> tokens;

    HttpRuntime(RunningServer server, Function<Scope, String> tokens) {
        this.server = server;
        this.tokens = tokens;
    }

    @Override
    public String create(Scope scope) {
        return client(scope).sessions().create("Turnproof").id();
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        try {
            return Optional.of(EngineViews.saved(session(scope, sessionId)));
        } catch (ApiException e) {
            if (e.code().equals("session_not_found")) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        client(scope).sessions().delete(sessionId);
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        RemoteRuns runs = client(scope).runs();
        return follow(
                scope, requestId == null ? runs.send(sessionId, prompt) : runs.send(sessionId, prompt, requestId));
    }

    /** A question's id is its run's and its own. */
    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        List<Json> ids = Json.parse(questionId).asArray().items();
        var parked = new RunRef(sessionId, ids.get(0).asString());
        return follow(scope, client(scope).runs().answer(parked, ids.get(1).asString(), answer));
    }

    private TurnEnd follow(Scope scope, RunRef run) {
        // A server may end a stream at any time, so this client alone tries again.
        ActiveTurn view =
                builder(scope).patience(Duration.ofSeconds(2)).build().runs().follow(run);
        Interaction pending = view.pending();
        String questionId = pending == null
                ? null
                : JsonArray.of(Json.of(String.valueOf(view.runId())), Json.of(pending.id()))
                        .toString();
        String lastReply = view.replies().stream().reduce("", (earlier, later) -> later);
        return new TurnEnd(view.status().outcome().orElseThrow(), lastReply, view.turnId(), questionId);
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        EngineViews.latestRun(session(scope, sessionId)).ifPresent(client(scope).runs()::cancel);
    }

    @Override
    public List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        return EngineViews.events(
                session(scope, sessionId), cursor, client(scope).runs()::events);
    }

    private Conversation session(Scope scope, String sessionId) {
        return client(scope).sessions().refresh(sessionId);
    }

    private EngineClient client(Scope scope) {
        return builder(scope).patience(Duration.ZERO).build();
    }

    private EngineClient.Builder builder(Scope scope) {
        return EngineClient.builder(server.uri(), () -> tokens.apply(scope)).httpClient(Http.CLIENT);
    }

    @Override
    public void close() {
        try {
            server.stop().close();
        } catch (Exception e) {
            throw new IllegalStateException("the server did not stop", e);
        }
    }
}
