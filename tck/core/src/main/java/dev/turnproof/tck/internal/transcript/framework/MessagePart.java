package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.message.Role;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A part or a field of a framework's message.
 *
 * @param name what a report calls it, and a store that does not keep it
 * @param combines false for one that takes the place of the whole message
 * @param add gives the message with the part, which holds the text if it has room for free text
 */
public record MessagePart<M>(
        String name, Role role, boolean combines, boolean usesTools, BiFunction<M, String, M> add) {
    public MessagePart(String name, Role role, boolean combines, BiFunction<M, String, M> add) {
        this(name, role, combines, role == Role.TOOL, add);
    }

    /** A reply that is nothing but a tool call. */
    public static <M> MessagePart<M> call(String name, M reply) {
        return new MessagePart<>(name, Role.ASSISTANT, false, true, (message, text) -> reply);
    }

    /** A store that keeps no "image" keeps no "image alone" either. */
    public boolean isAmong(Set<String> names) {
        return names.stream().anyMatch(one -> name.equals(one) || name.startsWith(one + " "));
    }

    public static <M> MessagePart<M> of(String name, Role role, BiFunction<M, String, M> add) {
        return new MessagePart<>(name, role, true, add);
    }

    /** The same on a wrapper of such messages. */
    public <W> MessagePart<W> inside(Function<W, M> unwrap, BiFunction<W, M, W> wrap) {
        return new MessagePart<>(
                name,
                role,
                combines,
                usesTools,
                (outer, text) -> wrap.apply(outer, add.apply(unwrap.apply(outer), text)));
    }
}
