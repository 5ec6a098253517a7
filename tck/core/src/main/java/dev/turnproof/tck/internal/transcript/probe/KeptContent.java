package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.transcript.Ability;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * What the store keeps when nothing else is going on. One rule reports what it does not, and the others leave that out,
 * so that they still show what they are about.
 */
final class KeptContent implements Subject.Resource {
    private static final String AWKWARD = " \"caf\u00e9\" \\ \ud83d\ude42\r\n\u2028";

    private final Map<List<Message>, Boolean> answers = new ConcurrentHashMap<>();

    static boolean has(TranscriptProbe probe, MessageKind kind) {
        return has(probe, kind.with("plain"));
    }

    /** The kinds that may stand anywhere in a transcript. A memory may keep only the latest system message. */
    static Ingredient<MessageKind> kinds(TranscriptProbe probe) {
        var kinds = new ArrayList<>(List.of(MessageKind.USER, MessageKind.ASSISTANT));
        Stream.of(Ability.TOOL_MESSAGES, Ability.METADATA)
                .filter(probe::keeps)
                .map(MessageKind.OPTIONAL::get)
                .forEach(kinds::add);
        // A rule of the first rule set asks no more than it did.
        if (probe.trial().rule().since() > 1) {
            together(probe).stream()
                    .filter(kind -> has(probe, kind))
                    .map(MessageKind::brief)
                    .forEach(kinds::add);
        }
        return Ingredient.of("message", kinds);
    }

    /** For each role, a message with all the parts that the store keeps when they come alone. */
    static List<MessageKind> together(TranscriptProbe probe) {
        var byRole = new EnumMap<Role, List<MessagePart<?>>>(Role.class);
        probe.parts().stream()
                .filter(part -> part.combines() && has(probe, MessageKind.ofParts(part.role(), List.of(part))))
                .forEach(part -> byRole.computeIfAbsent(part.role(), role -> new ArrayList<>())
                        .add(part));
        byRole.remove(Role.SYSTEM);
        return byRole.entrySet().stream()
                .map(parts -> MessageKind.ofParts(parts.getKey(), parts.getValue()))
                .toList();
    }

    /** As much awkward text as the store keeps. */
    static String awkwardText(TranscriptProbe probe) {
        return has(probe, MessageKind.USER.with(AWKWARD)) ? AWKWARD : "";
    }

    static boolean has(TranscriptProbe probe, List<Message> messages) {
        KeptContent known = probe.trial().subject().shared(KeptContent.class, KeptContent.class, KeptContent::new);
        Boolean kept = known.answers.get(messages);
        if (kept == null) {
            kept = probe.passes(fresh -> fresh.load(fresh.start(fresh.samples().entries(messages))));
            known.answers.put(messages, kept);
        }
        return kept;
    }

    @Override
    public void close() {}
}
