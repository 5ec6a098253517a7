package dev.turnproof.tck.transcript;

import dev.turnproof.api.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Translates between the kit's messages and a store's own class, of which one may hold several tool results. */
public record MessageCodec<M>(Function<List<Message>, List<M>> write, Function<M, List<Message>> read) {
    static final MessageCodec<Message> IDENTITY = oneToOne(Function.identity(), Function.identity());

    public static <M> MessageCodec<M> oneToOne(Function<Message, M> write, Function<M, Message> read) {
        return new MessageCodec<>(messages -> messages.stream().map(write).toList(), read.andThen(List::of));
    }

    /** A list that can be changed, as a caller's own may be. */
    public List<M> writeAll(List<Entry> entries) {
        return new ArrayList<>(write.apply(entries.stream().map(Entry::message).toList()));
    }

    public List<Entry> readAll(List<M> messages) {
        return Objects.requireNonNull(messages, "the store returned null instead of a list").stream()
                .flatMap(message -> read.apply(message).stream())
                .map(Entry::of)
                .toList();
    }
}
