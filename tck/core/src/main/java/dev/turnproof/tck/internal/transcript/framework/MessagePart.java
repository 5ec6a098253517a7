package dev.turnproof.tck.internal.transcript.framework;

import dev.turnproof.api.message.Role;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A part or a field of a framework's message.
 *
 * @param name what a report calls it, and a store that does not keep it
 * @param combines false for one that takes the place of the whole message
 * @param add gives the message with the part, which holds the text if it has room for free text
 */
public record MessagePart<M>(String name, Role role, boolean combines, BiFunction<M, String, M> add) {
    public static <M> MessagePart<M> of(String name, Role role, BiFunction<M, String, M> add) {
        return new MessagePart<>(name, role, true, add);
    }

    /** The same on a wrapper of such messages. */
    public <W> MessagePart<W> inside(Function<W, M> unwrap, BiFunction<W, M, W> wrap) {
        return new MessagePart<>(
                name, role, combines, (outer, text) -> wrap.apply(outer, add.apply(unwrap.apply(outer), text)));
    }
}
