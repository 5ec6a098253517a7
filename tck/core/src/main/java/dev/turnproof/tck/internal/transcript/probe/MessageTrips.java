package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Generators;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.function.Function;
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

    /** The same for generated texts. */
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
