package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.transcript.Entry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ordinary messages. Their ids and times rise, so that only the rules on ids and times depend on them. */
public final class SampleEntries {
    private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private int made;

    /** Messages whose texts, such as "m3", no other has. Users and assistants take turns. */
    public List<Entry> next(int count) {
        return Stream.generate(() ->
                        entry(made % 2 == 0 ? Message.user("m" + (made + 1)) : Message.assistant("m" + (made + 1))))
                .limit(count)
                .toList();
    }

    public List<Entry> entries(Message... messages) {
        return entries(List.of(messages));
    }

    public List<Entry> entries(List<Message> messages) {
        return messages.stream().map(this::entry).toList();
    }

    private Entry entry(Message message) {
        made++;
        return new Entry(message, String.valueOf(1_000_000 + made), start.plusSeconds(made));
    }

    /** Messages at these distances from one moment, with ids that fall, so that neither gives their order away. */
    public List<Entry> timed(int count, IntFunction<Duration> offset) {
        List<Entry> plain = next(count);
        return IntStream.range(0, count)
                .mapToObj(i -> new Entry(
                        plain.get(i).message(), plain.get(count - 1 - i).id(), start.plus(offset.apply(i))))
                .toList();
    }

    public static ToolCall call(String id, String query) {
        return new ToolCall(id, "search", JsonObject.EMPTY.with("q", query).toString());
    }

    /** A call and its result. */
    public static List<Message> toolRound(ToolCall call, String result) {
        return List.of(Message.assistant("", List.of(call)), Message.toolResult(call, result));
    }

    public static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
