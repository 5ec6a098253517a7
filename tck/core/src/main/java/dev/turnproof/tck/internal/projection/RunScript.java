package dev.turnproof.tck.internal.projection;

import static dev.turnproof.api.json.JsonObject.EMPTY;

import dev.turnproof.api.id.Times;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.projection.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a session's events in their true order, and beside each the view that it is meant to give. It reads no event,
 * so it shares no mistake with a reducer.
 */
final class RunScript {
    /** @param turnStart the position of the first event of its turn */
    record Entry(JsonObject event, JsonObject view, int turnStart) {
        String runId() {
            return event.string("runId");
        }

        long seq() {
            return event.integer("seq");
        }
    }

    private final String sessionId;
    private final List<Entry> entries = new ArrayList<>();
    private final List<String> callIds = new ArrayList<>();
    private JsonObject view = Views.IDLE;
    private Instant time = Instant.parse("2027-01-02T03:04:05Z");
    private long tick = 1;
    private String draft = "";
    private String turnId = "";
    private int turnStart;
    private int run;
    private long seq;

    RunScript(String sessionId) {
        this.sessionId = sessionId;
    }

    static RunScript begun() {
        return new RunScript("s1").start("Hi");
    }

    String sessionId() {
        return sessionId;
    }

    List<Entry> entries() {
        return List.copyOf(entries);
    }

    /** What a server would answer, as positions from 1. */
    List<Integer> positionsOf(Request.Read read) {
        return IntStream.range(0, entries.size())
                .filter(i -> entries.get(i).runId().equals(read.runId())
                        && entries.get(i).seq() > read.afterSeq())
                .mapToObj(i -> i + 1)
                .toList();
    }

    /** Sets how far the clock moves from one event to the next. */
    RunScript ticking(long millis) {
        tick = millis;
        return this;
    }

    RunScript start(String prompt) {
        nextRun();
        turnId = runId(run);
        turnStart = entries.size();
        draft = "";
        callIds.clear();
        view = EMPTY.with("status", "running").with("prompt", prompt).with("text", "");
        return emit("run.started", EMPTY.with("turnId", turnId).with("prompt", prompt));
    }

    RunScript deltas(String... texts) {
        for (String text : texts) {
            draft += text;
            view = view.with("text", view.string("text") + text);
            emit("message.delta", EMPTY.with("text", text));
        }
        return this;
    }

    /** Ends the reply with text that no delta has carried. */
    RunScript endReply(String rest) {
        String whole = draft + rest;
        draft = "";
        view = view.with("text", view.string("text") + rest);
        return emit("message.completed", EMPTY.with("text", whole));
    }

    RunScript say(String... deltas) {
        return deltas(deltas).endReply("");
    }

    RunScript call(String name, String arguments) {
        callIds.add(runId(run) + ":" + (seq + 1));
        JsonObject call = callId(lastCall()).with("name", name).with("arguments", arguments);
        put("toolCalls", lastCall(), call.with("status", "requested"));
        return emit("tool.call", call);
    }

    /** The position of the newest call among those of this turn. */
    int lastCall() {
        return callIds.size() - 1;
    }

    RunScript running(int call) {
        put("toolCalls", call, list("toolCalls").get(call).asObject().with("status", "running"));
        return emit("tool.started", callId(call));
    }

    RunScript result(int call, String status, String output) {
        JsonObject result = callId(call).with("status", status).with("output", output);
        put("toolCalls", call, list("toolCalls").get(call).asObject().withAll(result));
        return emit("tool.result", result);
    }

    RunScript cite(String key, String title) {
        JsonObject citation = EMPTY.with("key", key).with("title", title).with("url", "https://example.com/" + key);
        List<Json> known = list("citations");
        long before = known.stream()
                .takeWhile(other -> !other.asObject().string("key").equals(key))
                .count();
        put("citations", (int) before, citation);
        return emit("citation.added", citation);
    }

    RunScript knowledgeGap(String text) {
        return report("knowledge_gap.found", "knowledgeGaps", EMPTY.with("text", text));
    }

    RunScript redFlag(String text) {
        return report(
                "red_flag.raised", "redFlags", EMPTY.with("severity", "high").with("text", text));
    }

    RunScript artifact(String name) {
        JsonObject artifact = EMPTY.with("artifactId", "a" + entries.size()).with("name", name);
        return report(
                "artifact.created",
                "artifacts",
                artifact.with("mediaType", "text/plain").with("size", 3));
    }

    /** Parks the run on its newest call. */
    RunScript park(String kind) {
        JsonObject id = EMPTY.with("interactionId", "i" + run);
        view = view.with("pending", "i" + run);
        JsonObject asked = id.with("kind", kind).withAll(callId(lastCall())).with("prompt", "Go on?");
        emit("interaction.required", asked.with("options", JsonArray.EMPTY));
        view = view.with("status", "waiting");
        return emit("run.interrupted", id);
    }

    /** Closes the parked run and opens the next. */
    RunScript answer(JsonObject answer) {
        view = view.without("pending");
        emit("interaction.answered", EMPTY.with("interactionId", "i" + run).with("answer", answer));
        view = view.with("status", "running");
        emit("run.continued", EMPTY.with("nextRunId", runId(run + 1)));
        nextRun();
        return emit("run.resumed", EMPTY.with("turnId", turnId).with("previousRunId", runId(run - 1)));
    }

    /** A question, its answer, and the tool result that opens the next run's work. */
    RunScript consult(String reply) {
        return call("ask_user", "{}")
                .park("question")
                .answer(EMPTY.with("text", reply))
                .result(lastCall(), "ok", reply);
    }

    RunScript complete() {
        return end("completed").emit("run.completed", EMPTY);
    }

    RunScript fail(String outcome, String code) {
        view = view.with("failure", code);
        JsonObject failure = EMPTY.with("code", code).with("message", "It did not work.");
        return end(outcome).emit("run.failed", EMPTY.with("outcome", outcome).with("failure", failure));
    }

    RunScript cancel() {
        return end("cancelled").emit("run.cancelled", EMPTY.with("reason", "cancelled_by_user"));
    }

    /** Adds the next event, with the view as it stands. */
    RunScript emit(String type, JsonObject payload) {
        time = time.plusMillis(tick);
        JsonObject event = EMPTY.with("version", 1)
                .with("sessionId", sessionId)
                .with("runId", runId(run))
                .with("seq", ++seq)
                .with("type", type)
                .with("time", Times.format(time))
                .with("payload", payload);
        entries.add(new Entry(event, Views.trimmed(view).asObject(), turnStart));
        return this;
    }

    private RunScript end(String status) {
        view = view.with("status", status).without("pending");
        return this;
    }

    private RunScript report(String type, String field, JsonObject payload) {
        put(field, list(field).size(), payload);
        return emit(type, payload);
    }

    private void nextRun() {
        run++;
        seq = 0;
    }

    /** The second run sorts before the first and the third after it, because real run ids have no order. */
    private static String runId(int run) {
        return (run % 2 == 0 ? "q" : "r") + run;
    }

    private JsonObject callId(int call) {
        return EMPTY.with("callId", callIds.get(call));
    }

    private List<Json> list(String field) {
        return view.has(field) ? view.array(field).items() : List.of();
    }

    private void put(String field, int position, JsonObject item) {
        var items = new ArrayList<>(list(field));
        if (position == items.size()) {
            items.add(item);
        } else {
            items.set(position, item);
        }
        view = view.with(field, JsonArray.of(items));
    }
}
