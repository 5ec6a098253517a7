package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;

/** Runtimes that lose what a provider demands back. */
final class ReasoningFaults {
    static final List<Fault> ALL = List.of(rebuildsReplies());

    private ReasoningFaults() {}

    private static Fault rebuildsReplies() {
        return fault("a reply is rebuilt without its reasoning data", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.stream()
                                .map(message -> message.withMetadata(JsonObject.EMPTY))
                                .toList();
                    }
                })
                .caughtBy("HIST-150", "the model was sent the reasoning data []");
    }
}
