package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Generators;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.framework.MessagePart;
import dev.turnproof.tck.internal.transcript.framework.PlainJson;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes content in every way that the interface has, and reads it back. */
public record MessageTrips(TranscriptProbe probe) {
    private static final int ENVELOPE_BYTES = 1_000;

    public MessageTrips(Trial trial) {
        this(new TranscriptProbe(trial));
    }

    public void keeps(Message... messages) {
        keeps(List.of(messages));
    }

    public void keeps(List<Message> messages) {
        keeps(samples -> samples.entries(messages), Demand.USUAL);
    }

    /** @param ofLoad what must come back beside the messages */
    public void keeps(Function<SampleEntries, List<Entry>> content, Demand ofLoad) {
        probe.inEveryWay((store, way) -> {
            Key key = store.newKey();
            store.write(way, key, content.apply(store.samples()), Demand.USUAL);
            store.send(TranscriptCall.of(Action.LOAD, key).with(ofLoad));
        });
    }

    /** Each text, in every place that holds text. Outside the declared limits the store may refuse it. */
    public void keepsTexts(List<String> texts) {
        List<MessageKind> kinds = KeptContent.kinds(probe).values();
        for (String text : texts) {
            if (admits(text)) {
                keeps(kinds.stream().flatMap(kind -> kind.with(text).stream()).toList());
            } else {
                keepsOrRefuses(List.of(text));
            }
        }
    }

    /** Each part alone, with plain, awkward and long text, and then all parts of a message together. */
    public void keepsEveryPart() {
        probe.requireThat(!probe.parts().isEmpty(), "parts beyond text and tool calls");
        String awkward = KeptContent.awkwardText(probe);
        String large = Texts.plain(Thresholds.COLUMN.bytes(), probe.trial().random());
        // In UTF-16 it is past 1 MiB. Only a user's parts get it, which are few and hold the files.
        String attachment = large.repeat(probe.trial().effort().pick(1, 8, 8));
        List<MessagePart<?>> parts = probe.parts().stream()
                .filter(part -> !part.usesTools() || probe.keeps(Ability.TOOL_MESSAGES))
                .toList();
        for (MessagePart<?> part : parts) {
            MessageKind kind = MessageKind.ofParts(part.role(), List.of(part));
            // The message after it shows a field that is carried over.
            keeps(SampleEntries.join(
                    kind.with(awkward + "text" + awkward),
                    part.role() == Role.SYSTEM
                            ? List.of()
                            : MessageKind.of(part.role()).with("next")));
            if (KeptContent.has(probe, MessageKind.USER.with(large))) {
                probe.afresh(store -> store.extend(
                        store.ways().get(0),
                        store.newKey(),
                        store.samples().entries(kind.with(part.role() == Role.USER ? attachment : large)),
                        Demand.REFUSABLE));
            }
        }
        for (MessageKind kind : KeptContent.together(probe)) {
            keeps(kind.with("text"));
        }
        Set<String> left = probe.traits().notKept();
        probe.trial()
                .tried(Show.count(parts.size(), "part")
                        + (left.isEmpty() ? "" : Trial.NOT_TRIED + String.join(", ", new TreeSet<>(left))));
    }

    public void keepsAnyMetadata() {
        probe.requireKept(Ability.METADATA);
        var messages = new ArrayList<>(MessageKind.USER.with("question"));
        Stream.of(Ability.TOOL_MESSAGES, Ability.SYSTEM_MESSAGES)
                .filter(probe::keeps)
                .forEach(kind -> messages.addAll(
                        0,
                        Objects.requireNonNull(MessageKind.OPTIONAL.get(kind)).with("text")));
        messages.forEach(message -> keeps(messages.stream()
                .map(each -> each.equals(message) ? each.withMetadata(JsonObject.EMPTY.with("note", "a")) : each)
                .toList()));
        for (Values values : EnumSet.complementOf(EnumSet.of(Values.BEYOND_DOUBLES))) {
            List<Json> admitted = values.examples().stream()
                    .filter(probe.trial().claims().limits()::admitsRecord)
                    .toList();
            keeps(Message.assistant("answer").withMetadata(JsonObject.EMPTY.with("note", JsonArray.of(admitted))));
        }
        if (!probe.parts().isEmpty()) {
            keeps(Message.assistant("answer")
                    .withMetadata(JsonObject.EMPTY.with("note", JsonArray.of(PlainJson.LONGS))));
        }
    }

    /** A memory may keep one system message and a window may drop a result without its call, so those go to the other stores only. */
    public void keepsAnyOrderOfRoles() {
        keeps(
                Message.assistant("Hello."),
                Message.assistant("Ask away."),
                Message.user("Rain?"),
                Message.user("Today?"));
        var odd = new ArrayList<List<Message>>();
        if (probe.keeps(Ability.TOOL_MESSAGES)) {
            List<Message> round = MessageKind.TOOL.with("rain");
            keeps(Message.user("Rain?"), round.get(0));
            keeps(round.get(0), Message.user("Stop."));
            // More calls than one digit counts, and then two that a provider has given one id.
            List<ToolCall> calls = IntStream.range(0, 12)
                    .mapToObj(i -> new ToolCall("c" + i, "tool" + i % 3, i == 0 ? "" : "{}"))
                    .toList();
            for (List<ToolCall> some :
                    List.of(calls, List.of(SampleEntries.call("c1", "rain"), SampleEntries.call("c1", "wind")))) {
                if (some.size() < probe.traits().window()) {
                    List<Message> messages = SampleEntries.join(
                            List.of(Message.assistant("", some)),
                            some.stream()
                                    .map(call -> Message.toolResult(call, call.arguments()))
                                    .toList());
                    probe.inEveryWay((store, way) ->
                            store.extend(way, store.newKey(), store.samples().entries(messages), Demand.REFUSABLE));
                }
            }
            odd.add(List.of(round.get(1), Message.assistant("Dry.")));
        }
        if (probe.keeps(Ability.SYSTEM_MESSAGES)) {
            odd.add(List.of(
                    Message.user("Hello"),
                    Message.system("Be brief." + KeptContent.awkwardText(probe)),
                    Message.assistant("Hi.")));
            odd.add(List.of(
                    Message.system("Be brief."),
                    Message.system("Be kind."),
                    Message.user("Hello"),
                    Message.system("Be brief.")));
        }
        if (probe.has(Ability.SAVE) && probe.traits().window() == Integer.MAX_VALUE) {
            odd.forEach(messages -> probe.afresh(store ->
                    store.write(Action.SAVE, store.newKey(), store.samples().entries(messages), Demand.REFUSABLE)));
        }
    }

    /** Generated texts, in every place that holds text. */
    public void keepsAnyText() {
        Trial trial = probe.trial();
        DeclaredLimits limits = trial.claims().limits();
        DeclaredLimits safe = limits.refusing(limits.refusedCharacters() + DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES);
        Property.check(
                trial,
                trial.effort().pick(10, 40, 1_000),
                () -> Generators.texts(safe),
                text -> keepsTexts(List.of(text)));
    }

    /** A refusal must leave the earlier messages, and the transcript must take writes after it. */
    public void keepsOrRefuses(List<String> texts) {
        texts.forEach(text -> probe.inEveryWay((store, way) -> {
            Key key = store.start(2);
            // In second place, so that a save which is not atomic has already begun.
            List<Entry> first = store.samples().next(way == Action.APPEND ? 0 : 1);
            store.write(
                    way, key, SampleEntries.join(first, store.samples().entries(Message.user(text))), Demand.REFUSABLE);
            store.load(key);
            store.extend(key, 1);
        }));
    }

    /** Whether they come back exactly is for another rule. */
    public void accepts(List<String> texts) {
        List<String> admitted = texts.stream().filter(this::admits).toList();
        if (admitted.isEmpty()) {
            throw Undecided.notApplicable("it is outside the declared limits");
        }
        admitted.forEach(text ->
                probe.afresh(store -> store.delete(store.start(store.samples().entries(Message.user(text))))));
    }

    /** Past 64 KiB and, but for a quick check, past 1 MiB. */
    public List<String> largeTexts() {
        Trial trial = probe.trial();
        return Stream.of(
                        Thresholds.COLUMN.bytes(), trial.effort().pick(200_000, Thresholds.DOCUMENT.bytes(), 4_000_000))
                .map(length -> Texts.plain(length, trial.random()))
                .toList();
    }

    private boolean admits(String text) {
        DeclaredLimits limits = probe.trial().claims().limits();
        return limits.admitsText(text) && Json.of(text).toBytes().length + ENVELOPE_BYTES <= limits.recordBytes();
    }
}
