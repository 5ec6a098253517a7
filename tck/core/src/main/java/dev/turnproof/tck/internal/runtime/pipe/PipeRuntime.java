package dev.turnproof.tck.internal.runtime.pipe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.internal.harness.evidence.Diagnosis;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.ModelApi;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A runtime in another process. An error reply is thrown as it is, and a broken pipe breaks the rule. */
final class PipeRuntime implements AgentRuntime {
    private final Pipe pipe;

    PipeRuntime(Pipe pipe, RuntimeSetup setup) {
        this.pipe = pipe;
        long ahead = Math.max(0, setup.clock().millis() - System.currentTimeMillis());
        pipe.call(
                "runtime.open",
                JsonObject.EMPTY
                        .with("modelUrl", setup.modelUrl().toString())
                        .with("modelUrls", modelUrls(setup))
                        .with("clockAheadMillis", ahead));
    }

    private static JsonObject modelUrls(RuntimeSetup setup) {
        JsonObject urls = JsonObject.EMPTY;
        for (ModelApi api : ModelApi.values()) {
            urls = urls.with(api.toString(), setup.modelUrl(api).toString());
        }
        return urls;
    }

    @Override
    public String create(Scope scope) {
        return call(
                "runtime.create",
                JsonObject.EMPTY.with("scope", scope.id()),
                ok -> ok.asObject().string("sessionId"));
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return call(
                "runtime.read",
                about(scope, sessionId),
                ok -> ok == JsonLiteral.NULL ? Optional.empty() : Optional.of(RuntimeJson.session(ok.asObject())));
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        call("runtime.delete", about(scope, sessionId), ok -> ok);
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        return turn(
                "runtime.send", about(scope, sessionId).with("prompt", prompt).with("requestId", requestId));
    }

    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        return turn(
                "runtime.answer",
                about(scope, sessionId).with("questionId", questionId).with("answer", answer.toJson()));
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        call("runtime.cancel", about(scope, sessionId), ok -> ok);
    }

    @Override
    public List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        return call(
                "runtime.events",
                about(scope, sessionId).with("cursor", cursor),
                ok -> ok.asObject().array("events").mapObjects(RuntimeJson::activity));
    }

    private static JsonObject about(Scope scope, String sessionId) {
        return JsonObject.EMPTY.with("scope", scope.id()).with("sessionId", sessionId);
    }

    private TurnEnd turn(String op, JsonObject fields) {
        return call(op, fields, ok -> RuntimeJson.turnEnd(ok.asObject()));
    }

    private <T> T call(String op, JsonObject fields, Function<Json, T> read) {
        try {
            return read.apply(pipe.call(op, fields));
        } catch (PipeRefusal refusal) {
            throw refusal.code().equals("unsupported")
                    ? new UnsupportedOperationException("the adapter does not implement " + op, refusal)
                    : refusal;
        } catch (PipeException e) {
            throw new Violation(String.valueOf(e.getMessage()));
        } catch (JsonException e) {
            // Whichever rule asked, this breaks the protocol and says nothing about that rule's promise.
            String summary = "the adapter's answer to " + op + " is malformed";
            throw new Violation(Evidence.of("The adapter's answer to " + op + " is malformed: " + e.getMessage() + ".")
                    .withDiagnosis(new Diagnosis(Family.WIRE, summary, summary, List.of(), "", JsonObject.EMPTY)));
        }
    }
}
