package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.transcript.call.Wording;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Traits;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ordinary messages. Their ids and times rise, so that only the rules on ids and times depend on them. */
public final class Samples {
    /** A store may add metadata of its own, so only these names are compared. */
    static final Set<String> METADATA_NAMES = Set.of(Wording.SIGNATURE, "usage");

    private final Trial trial;
    private final String mark;
    private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger said = new AtomicInteger();

    Samples(Trial trial) {
        this.trial = trial;
        this.mark = trial.subject().uniqueName();
    }

    /** A message whose text, such as "m3", no other has. Users and assistants take turns. */
    public Entry next() {
        int number = said.incrementAndGet();
        return entry(number % 2 == 1 ? Message.user("m" + number) : Message.assistant("m" + number));
    }

    public List<Entry> next(int count) {
        return Stream.generate(this::next).limit(count).toList();
    }

    public List<Entry> entries(Message... messages) {
        return entries(List.of(messages));
    }

    public List<Entry> entries(List<Message> messages) {
        return messages.stream().map(this::entry).toList();
    }

    public Entry entry(Message message) {
        int number = made.incrementAndGet();
        String id = trial.claims().limits().id(mark + "-" + (1_000_000 + number));
        return new Entry(message, id, start.plusSeconds(number));
    }

    /** Messages at these distances from one moment, with ids that fall, so that neither gives their order away. */
    public List<Entry> timed(int count, IntFunction<Duration> offset) {
        List<Entry> plain = next(count);
        return IntStream.range(0, count)
                .mapToObj(i -> new Entry(
                        plain.get(i).message(), plain.get(count - 1 - i).id(), start.plus(offset.apply(i))))
                .toList();
    }

    /** Short transcripts that together hold every kind of message, and awkward text. */
    public List<List<Message>> everyKind(Traits traits) {
        var all = new ArrayList<List<Message>>();
        all.add(List.of(Message.user("question"), Message.assistant(" \"caf\u00e9\" \\ \ud83d\ude42\r\n\u2028")));
        if (traits.has(Ability.SYSTEM_MESSAGES)) {
            all.add(List.of(Message.system("Be brief.")));
        }
        if (traits.has(Ability.TOOL_MESSAGES)) {
            all.add(toolRound(call("c1", "rain"), "dry"));
        }
        if (traits.has(Ability.METADATA)) {
            all.add(List.of(signed("c2ln+/==")));
        }
        return all;
    }

    void restartTexts() {
        said.set(0);
    }

    public static ToolCall call(String id, String query) {
        return new ToolCall(id, "search", JsonObject.EMPTY.with("q", query).toString());
    }

    /** A call and its result. */
    public static List<Message> toolRound(ToolCall call, String result) {
        return List.of(Message.assistant("", List.of(call)), Message.toolResult(call, result));
    }

    public static Message signed(String signature) {
        return Message.assistant("answer").withMetadata(JsonObject.EMPTY.with(Wording.SIGNATURE, signature));
    }

    public static <T> List<T> join(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
