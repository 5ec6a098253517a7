package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Spelling;
import dev.turnproof.tck.transcript.Traits;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A process's answer to {@code hello}. Its names are in lower case.
 *
 * @param refusedMessages the kinds of message that its transcripts cannot hold
 * @param window how many messages a transcript holds before the oldest may go
 */
public record Hello(
        Set<String> ports, Set<String> capabilities, DeclaredLimits limits, Set<String> refusedMessages, int window) {
    static final int PROTOCOL = 1;
    public static final Hello NONE = new Hello(Set.of(), Set.of(), DeclaredLimits.NONE, Set.of(), Integer.MAX_VALUE);

    /** What a command may name. */
    private static final List<String> PORTS = List.of("sessions", "events", "artifacts", "runtime", "transcripts");

    private static final List<String> CAPABILITIES = List.of(
            "durable",
            "shared",
            "concurrent",
            "corrupt",
            "scopes",
            "tools",
            "approvals",
            "questions",
            "cancel",
            "events",
            "outcomes",
            "request_ids",
            "save",
            "append",
            "list",
            "latest");

    static Hello fromJson(JsonObject json) {
        if (json.integer("protocol") != PROTOCOL) {
            throw new JsonException("it speaks protocol " + json.integer("protocol") + ", and the kit " + PROTOCOL);
        }
        JsonObject limits = json.optional("limits", Json::asObject).orElse(JsonObject.EMPTY);
        return new Hello(
                json.required("ports", Hello::names),
                json.optional("capabilities", Hello::names).orElse(Set.of()),
                limits(limits),
                limits.optional("refusedMessages", Hello::names).orElse(Set.of()),
                atMost(limits, "window", Integer.MAX_VALUE));
    }

    private static Set<String> names(Json array) {
        return array.asArray().items().stream()
                .map(name -> name.asString().strip().toLowerCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static DeclaredLimits limits(JsonObject json) {
        DeclaredLimits widest = DeclaredLimits.NONE;
        return new DeclaredLimits(
                json.optional("uuidIds", Json::asBoolean).orElse(false),
                atMost(json, "idBytes", widest.idBytes()),
                atMost(json, "recordBytes", widest.recordBytes()),
                atMost(json, "artifactBytes", widest.artifactBytes()),
                atMost(json, "depth", widest.depth()),
                json.optional("refusedCharacters", Json::asString).orElse(""),
                Duration.ofMillis(json.optional("listLagMillis", Json::asLong).orElse(0L)),
                json.optional(
                                "retentions",
                                all -> Set.copyOf(all.asArray().items().stream()
                                        .map(Json::asString)
                                        .toList()))
                        .orElse(Set.of()),
                json.optional("messagesOnly", Json::asBoolean).orElse(false));
    }

    private static int atMost(JsonObject json, String name, int widest) {
        return (int) Math.max(
                0, Math.min(widest, json.optional(name, Json::asLong).orElse((long) widest)));
    }

    /**
     * A name that is ignored would turn its rules off without a word.
     *
     * @throws CannotRunException if there is no port, or a name is unknown
     */
    public void requireKnownNames() {
        if (ports.isEmpty()) {
            throw new CannotRunException(
                    "The adapter's answer to hello names no port. Choose from " + String.join(", ", PORTS) + ".");
        }
        requireKnown("port", ports, PORTS);
        requireKnown("capability", capabilities, CAPABILITIES);
        requireKnown("kind of message", refusedMessages, List.of("system", "tool", "metadata"));
        if (ports.contains("transcripts") && !capabilities.contains("save") && !capabilities.contains("append")) {
            throw new CannotRunException(
                    "The port transcripts needs the capability save or append in the answer to hello.");
        }
        if (window < Traits.SMALLEST_WINDOW) {
            throw new CannotRunException(
                    "The limit window must be at least " + Traits.SMALLEST_WINDOW + ", not " + window + ".");
        }
    }

    private static void requireKnown(String kind, Set<String> given, List<String> known) {
        given.stream()
                .filter(name -> !known.contains(name))
                .sorted()
                .findFirst()
                .ifPresent(name -> {
                    throw new CannotRunException(
                            "The adapter's answer to hello names the " + kind + " " + Show.text(name)
                                    + ", which the kit does not know. " + Spelling.suggest(name, known) + "Choose from "
                                    + String.join(", ", known) + ".");
                });
    }

    boolean isConcurrent() {
        return capabilities.contains("concurrent");
    }

    /** The same promises in the terms of a Java fixture. */
    public Claims claims() {
        Claims claims = Claims.of(Capability.PRIVATE_STORAGE).within(limits);
        for (String name : capabilities) {
            claims = switch (name) {
                case "durable" -> claims.with(Capability.DURABLE, Capability.KILLABLE);
                case "shared" -> claims.with(Capability.SHARED, Capability.MULTI_PROCESS);
                case "concurrent" -> claims.with(Capability.CONCURRENT);
                case "corrupt" -> claims.with(Capability.CORRUPT);
                default -> claims;
            };
        }
        return claims;
    }
}
