package dev.turnproof.selftest.agent;

import com.sun.net.httpserver.HttpExchange;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.subject.AgUiAgent;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.TurnEnd;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A runtime behind AG-UI. */
final class AgUiFront extends Front {
    private final Set<ScopedSession> waiting = ConcurrentHashMap.newKeySet();
    private final Set<String> resumed = ConcurrentHashMap.newKeySet();
    private final Map<String, ScopedSession> askedIn = new ConcurrentHashMap<>();
    private volatile ToolRunner tools;

    private record ScopedSession(Scope scope, String id) {}

    AgUiFront(RuntimeFixture behind, Flaw... flaws) {
        super(behind, flaws);
    }

    AgUiAgent fixture() {
        return new AgUiAgent(deployment());
    }

    @Override
    void starting(RuntimeSetup setup) {
        tools = setup.tools();
    }

    @Override
    void serve(Scope scope, JsonObject input, HttpExchange exchange) throws IOException {
        write(exchange, true, event("RUN_STARTED").with("protocolVersion", "1.0"));
        try {
            TurnEnd end = run(scope, input);
            if (end.outcome() == Outcome.COMPLETED) {
                write(
                        exchange,
                        true,
                        event("TEXT_MESSAGE_CHUNK")
                                .with("messageId", UUID.randomUUID().toString())
                                .with("delta", end.text()));
            }
            write(exchange, true, ending(end));
        } catch (RuntimeException e) {
            write(exchange, true, event("RUN_ERROR").with("message", e.toString()));
        }
        if (flaws.contains(Flaw.ALWAYS_FINISHES)) {
            write(exchange, true, event("RUN_FINISHED"));
        }
    }

    private TurnEnd run(Scope scope, JsonObject input) {
        String session = sessionOf(scope, input.string("threadId"));
        ScopedSession thread = new ScopedSession(scope, session);
        TurnEnd end;
        if (input.has("resume")) {
            JsonObject entry = input.array("resume").items().get(0).asObject();
            Json payload = entry.get("payload");
            if (flaws.contains(Flaw.TRUSTS_EVERY_RESUME) && !resumed.add(entry.string("interruptId"))) {
                return TurnEnd.completed(tools.run("transfer", TestTool.TRANSFER.arguments("rent")));
            }
            Answer answer =
                    payload instanceof JsonObject decision ? Answer.fromJson(decision) : Answer.of(payload.asString());
            ScopedSession asked = flaws.contains(Flaw.RESUMES_BY_ID_ALONE)
                    ? askedIn.getOrDefault(entry.string("interruptId"), thread)
                    : thread;
            end = runtime.answer(asked.scope(), asked.id(), entry.string("interruptId"), answer);
        } else if (waiting.contains(thread) && flaws.contains(Flaw.IGNORES_OPEN_INTERRUPTS)) {
            runtime.cancel(scope, session);
            waiting.remove(thread);
            return run(scope, input);
        } else {
            List<String> said = input.array("messages").mapObjects(message -> message.string("content"));
            end = runtime.send(scope, session, said.get(said.size() - 1), input.string("runId"));
        }
        if (end.outcome() == Outcome.WAITING) {
            waiting.add(thread);
            askedIn.put(end.questionId(), thread);
        } else {
            waiting.remove(thread);
        }
        return end;
    }

    private static JsonObject ending(TurnEnd end) {
        return switch (end.outcome()) {
            case COMPLETED -> event("RUN_FINISHED");
            case CANCELLED -> event("RUN_FINISHED").with("outcome", event("cancelled"));
            case WAITING ->
                event("RUN_FINISHED")
                        .with(
                                "outcome",
                                event("interrupt")
                                        .with("interrupts", JsonArray.of(with("id", Json.of(end.questionId())))));
            default -> event("RUN_ERROR").with("message", end.outcome().toString());
        };
    }

    private static JsonObject event(String type) {
        return with("type", Json.of(type));
    }
}
