package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.miswired;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Engines whose compaction loses or keeps too much. */
final class EngineCompactionFaults {
    static final List<Fault> ALL = List.of(clearsFirst(), keepsSummary(), staleSnapshot());

    private EngineCompactionFaults() {}

    private static Fault clearsFirst() {
        return miswired("history is replaced although its archive could not be written", (call, proceed) -> {
                    try {
                        return proceed.get();
                    } catch (RejectedException e) {
                        return null;
                    }
                })
                .from("openai/openai-agents-python#3116")
                .caughtBy("HIST-221", "\"user: fill\" is missing");
    }

    private static Fault keepsSummary() {
        return fault("reset keeps the old summary", () -> new SoundEngine() {
                    private final Set<Message> summaries = ConcurrentHashMap.newKeySet();

                    @Override
                    List<Message> shown(List<Message> history) {
                        history.stream()
                                .filter(message -> message.text().contains(ScriptedModel.SUMMARY))
                                .forEach(summaries::add);
                        return Stream.concat(summaries.stream(), history.stream())
                                .distinct()
                                .toList();
                    }
                })
                .from("Heddle")
                .caughtBy("HIST-223", "the next request");
    }

    private static Fault staleSnapshot() {
        return fault("compaction writes back a snapshot from before its model call", () -> new SoundEngine.Meddling() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        if (request.purpose() == ModelRequest.Purpose.TURN) {
                            return super.generate(request, deltas, cancellation);
                        }
                        JsonObject snapshot = storedSession();
                        ModelReply summary = super.generate(request, deltas, cancellation);
                        overwrite(snapshot);
                        return summary;
                    }
                })
                .from("openai/openai-agents-python#4679")
                .caughtBy("REV-210", "has no run");
    }
}
