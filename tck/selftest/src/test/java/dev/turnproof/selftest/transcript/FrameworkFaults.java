package dev.turnproof.selftest.transcript;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.transcript.framework.FrameworkModel;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.SessionStates;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Stores that lose what a framework's messages and sessions hold beyond text and tool calls. */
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

    /** A correct store whose sessions have a state. Each owner's values are one text on a shelf. */
    static class Stateful extends Sound implements SessionStates {
        private final Shelf states;

        Stateful(Setting setting) {
            super(setting);
            this.states = setting.states();
        }

        String owner(Key key, String name) {
            return name.startsWith("app:")
                    ? key.scope().get(0)
                    : name.startsWith("user:") ? key.scope().toString() : name(key);
        }

        boolean isTemporary(String name) {
            return name.startsWith("temp:");
        }

        private JsonObject values(String owner) {
            return JsonObject.parse(states.get(owner).orElse("{}"));
        }

        private void apply(Key key, JsonObject change) {
            change.fields().forEach((name, value) -> {
                JsonObject held = values(owner(key, name));
                states.put(
                        owner(key, name),
                        (value == JsonLiteral.NULL || isTemporary(name) ? held.without(name) : held.with(name, value))
                                .toString());
            });
        }

        @Override
        public void create(Key key, JsonObject state) {
            create(key);
            apply(key, state);
        }

        @Override
        public void changeState(Key key, Entry change) {
            apply(key, change.message().metadata());
        }

        @Override
        public JsonObject state(Key key) {
            var all = new HashMap<String, Json>();
            Stream.of("app:", "user:", "")
                    .forEach(prefix -> all.putAll(values(owner(key, prefix)).fields()));
            return JsonObject.of(all);
        }

        @Override
        public void delete(Key key) {
            super.delete(key);
            states.put(name(key), "{}");
        }
    }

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
                        Defect.of("HIST-370", "temporary state is stored", "should not be there", s -> new Stateful(s) {
                            @Override
                            boolean isTemporary(String name) {
                                return false;
                            }
                        }),
                        Defect.of(
                                "HIST-371",
                                "a removal reaches only the session's own state",
                                "should not be there",
                                s -> new Stateful(s) {
                                    @Override
                                    public void changeState(Key key, Entry change) {
                                        if (change.message().metadata().fields().entrySet().stream()
                                                .noneMatch(field -> field.getValue() == JsonLiteral.NULL
                                                        && field.getKey().matches("(app|user):.*"))) {
                                            super.changeState(key, change);
                                        }
                                    }
                                }),
                        Defect.of(
                                "SCOPE-327", "user state is keyed by app alone", "state[\"user:", s -> new Stateful(s) {
                                    @Override
                                    String owner(Key key, String name) {
                                        return super.owner(key, name.replace("user:", "app:"));
                                    }
                                }))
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
