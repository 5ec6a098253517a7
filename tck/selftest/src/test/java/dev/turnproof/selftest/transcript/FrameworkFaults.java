package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stores that lose what a framework's messages hold beyond text and tool calls. */
final class FrameworkFaults {
    /** The message of a small framework. */
    record Thought(String text, String thinking, String image) {}

    static final FrameworkModel<Thought> MODEL = new FrameworkModel<>(
            List.of(
                    MessagePart.of(
                            "thinking",
                            Role.ASSISTANT,
                            (message, text) -> new Thought(message.text(), text, message.image())),
                    MessagePart.of(
                            "image",
                            Role.ASSISTANT,
                            (message, text) -> new Thought(message.text(), message.thinking(), text))),
            entry -> new Thought(entry.message().text(), "", ""),
            message -> Entry.of(Message.assistant(message.text())));

    private FrameworkFaults() {}

    static List<Defect> all() {
        return Stream.of(
                        messages(
                                        "HIST-347",
                                        "reasoning is not stored",
                                        "thinking is missing",
                                        m -> FrameworkModel.withParts(
                                                m, FrameworkModel.partsOf(m).without("thinking")))
                                .from("BrokkAi/brokk-app#1209"),
                        messages(
                                        "HIST-347",
                                        "an image becomes a placeholder",
                                        "image is missing",
                                        m -> FrameworkModel.partsOf(m).has("image")
                                                ? Message.assistant(m.text() + "[image]")
                                                : m)
                                .from("NorthlandPositronics/Cogtrix#714"),
                        messages(
                                "HIST-348",
                                "only replies keep their metadata",
                                "metadata is missing",
                                m -> m.role() == Role.USER ? Message.user(m.text()) : m),
                        messages(
                                "HIST-348",
                                "a long passes through a double",
                                "9007199254740992",
                                m -> m.withMetadata(JsonObject.parse(
                                        m.metadata().toString().replace("9007199254740993", "9007199254740992")))))
                .map(defect -> defect.on(Shape.FRAMEWORK))
                .toList();
    }

    private static Defect messages(String rule, String name, String evidence, UnaryOperator<Message> change) {
        return Defect.of(rule, name, evidence, setting -> new Stateful(setting) {
            @Override
            public List<Entry> load(Key key) {
                return super.load(key).stream()
                        .map(entry -> entry.withMessage(change.apply(entry.message())))
                        .toList();
            }
        });
    }
}
