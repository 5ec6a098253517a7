package dev.turnproof.tck.http.internal.agui;

import static dev.turnproof.tck.http.internal.agent.AgentJson.object;
import static dev.turnproof.tck.http.internal.agent.AgentJson.objects;
import static dev.turnproof.tck.http.internal.agent.AgentJson.string;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.http.internal.agent.AgentAddress;
import dev.turnproof.tck.http.internal.agent.AgentException;
import dev.turnproof.tck.http.internal.agent.AgentJson;
import dev.turnproof.tck.http.internal.agent.AgentResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One run's stream, as far as it has been read. */
final class AgUiRun implements AutoCloseable {
    static final String VERSION = "1.0";
    static final String FINISHED = "RUN_FINISHED";
    static final String ERROR = "RUN_ERROR";

    private final AgentResponse response;
    private final AgUiMessages messages;
    private final List<JsonObject> endings = new ArrayList<>();
    private Json state;
    private String version = "";

    /** @param input the thread, the messages and whatever else this run is about */
    AgUiRun(AgentAddress address, Scope scope, JsonObject input) {
        JsonObject whole = JsonObject.EMPTY
                .with("runId", AgentJson.newId())
                .with("protocolVersion", VERSION)
                .with("state", JsonObject.EMPTY)
                .with("tools", JsonArray.EMPTY)
                .with("context", JsonArray.EMPTY)
                .with("forwardedProps", JsonObject.EMPTY)
                .withAll(input);
        messages = new AgUiMessages(objects(input, "messages"));
        state = whole.required("state", given -> given);
        response = AgentResponse.toPost(
                address.request(scope, address.uri()).header("Accept", "text/event-stream"), whole);
        if (!response.isStream()) {
            response.close();
            throw new AgentException("the answer is not a stream of server-sent events");
        }
    }

    /** To the end of the stream, since an error may still follow a {@code RUN_FINISHED}. */
    AgUiRun readToEnd() {
        try (response) {
            for (var event = response.next(); event.isPresent(); event = response.next()) {
                accept(event.get());
            }
        }
        return this;
    }

    private void accept(JsonObject event) {
        switch (string(event, "type")) {
            case "RUN_STARTED" -> version = string(event, "protocolVersion");
            case FINISHED, ERROR -> endings.add(event);
            case "STATE_SNAPSHOT" -> state = event.required("snapshot", snapshot -> snapshot);
            default -> {
                if (string(event, "subagentRunId").isEmpty()) {
                    messages.accept(event);
                }
            }
        }
    }

    AgUiMessages messages() {
        return messages;
    }

    Json state() {
        return state;
    }

    /** Empty for a producer from before the protocol had versions. */
    String version() {
        return version;
    }

    List<String> endings() {
        return endings.stream().map(event -> string(event, "type")).toList();
    }

    boolean failed() {
        return endings().contains(ERROR);
    }

    /** @throws AgentException if the run failed or its stream was cut short */
    Outcome outcome() {
        if (endings.isEmpty() || failed()) {
            throw new AgentException(toString());
        }
        return switch (string(finish(), "type")) {
            case "interrupt" -> Outcome.WAITING;
            case "cancelled" -> Outcome.CANCELLED;
            default -> Outcome.COMPLETED;
        };
    }

    List<JsonObject> interrupts() {
        return objects(finish(), "interrupts");
    }

    private JsonObject finish() {
        return endings.isEmpty() ? JsonObject.EMPTY : object(endings.get(endings.size() - 1), "outcome");
    }

    @Override
    public void close() {
        response.close();
    }

    @Override
    public String toString() {
        return endings.isEmpty()
                ? "a stream with neither " + FINISHED + " nor " + ERROR
                : endings.stream()
                        .map(event -> (string(event, "type") + " " + string(object(event, "outcome"), "type")
                                        + string(event, "message"))
                                .strip())
                        .collect(Collectors.joining(", then "));
    }
}
