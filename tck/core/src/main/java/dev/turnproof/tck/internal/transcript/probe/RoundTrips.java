package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Generators;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Writes content in every way that the interface has, and reads it back. */
public final class RoundTrips {
    private static final int ENVELOPE_BYTES = 1_000;

    private final TranscriptProbe probe;
    private final Samples samples;

    public RoundTrips(Trial trial) {
        this.probe = new TranscriptProbe(trial);
        this.samples = probe.samples();
    }

    public TranscriptProbe probe() {
        return probe;
    }

    public void keeps(Message... messages) {
        keeps(List.of(messages));
    }

    public void keeps(List<Message> messages) {
        keeps(() -> samples.entries(messages));
    }

    public void keeps(Supplier<List<Entry>> content) {
        keeps(content, (written, read) -> {});
    }

    /** @param further checks what was read against what was written, once the messages are known to agree */
    public void keeps(Supplier<List<Entry>> content, BiConsumer<List<Entry>, List<Entry>> further) {
        for (Action way : probe.writes()) {
            probe.newCase();
            Key key = probe.newKey();
            List<Entry> entries = content.get();
            probe.create(key);
            probe.call(probe.write(way, key, entries));
            further.accept(entries, probe.expect(key, entries));
        }
    }

    /** Each text, in every place that holds text. Outside the declared limits the store may refuse it. */
    public void keepsTexts(List<String> texts) {
        Function<String, List<List<Message>>> places = places();
        for (String text : texts) {
            if (admits(text)) {
                keepsIn(places.apply(text));
            } else {
                keepsOrRefuses(List.of(text));
            }
        }
    }

    /** The same for generated texts. */
    public void keepsAnyText() {
        Function<String, List<List<Message>>> places = places();
        Trial trial = probe.trial();
        DeclaredLimits limits = trial.claims().limits();
        DeclaredLimits safe = limits.refusing(limits.refusedCharacters() + DeclaredLimits.NUL_AND_UNPAIRED_SURROGATES);
        Property.check(
                trial,
                trial.effort().pick(10, 40, 1_000),
                () -> Generators.texts(safe),
                text -> keepsIn(places.apply(text)));
    }

    private void keepsIn(List<List<Message>> places) {
        probe.narrow(
                places, 1, some -> keeps(some.stream().flatMap(List::stream).toList()));
    }

    private Function<String, List<List<Message>>> places() {
        boolean tools = probe.keeps(Ability.TOOL_MESSAGES);
        boolean metadata = probe.keeps(Ability.METADATA);
        return text -> {
            var places = new ArrayList<>(List.of(List.of(Message.user(text)), List.of(Message.assistant(text))));
            if (tools) {
                places.add(Samples.toolRound(Samples.call("c1", text), text));
            }
            if (metadata) {
                places.add(List.of(Samples.signed(text)));
            }
            return places;
        };
    }

    /** A refusal must leave the earlier messages, and the transcript must take writes after it. */
    public void keepsOrRefuses(List<String> texts) {
        for (String text : texts) {
            for (Action way : probe.writes()) {
                probe.newCase();
                List<Entry> before = samples.next(2);
                Key key = probe.start(before);
                List<Entry> awkward = samples.entries(Message.user(text));
                // In second place, so that a write which is not atomic has already begun.
                List<Entry> written = way == Action.APPEND ? awkward : Samples.join(samples.next(1), awkward);
                List<Entry> after = way == Action.APPEND ? Samples.join(before, written) : written;
                List<Entry> held = probe.attempt(probe.write(way, key, written)).isAccepted() ? after : before;
                probe.expect(key, held);
                probe.expect(key, probe.extend(key, held, samples.next(1)));
            }
        }
    }

    /** Whether they come back exactly is for another rule. */
    public void accepts(List<String> texts) {
        List<String> admitted = texts.stream().filter(this::admits).toList();
        if (admitted.isEmpty()) {
            throw Undecided.notApplicable("it is outside the declared limits");
        }
        for (String text : admitted) {
            probe.newCase();
            probe.start(samples.entries(Message.user(text)));
        }
    }

    /** Past 64 KiB and, but for a quick check, past 1 MiB. */
    public List<String> largeTexts() {
        Trial trial = probe.trial();
        return List.of(
                Texts.plain(70_000, trial.random()),
                Texts.plain(trial.effort().pick(200_000, 1_100_000, 4_000_000), trial.random()));
    }

    private boolean admits(String text) {
        DeclaredLimits limits = probe.trial().claims().limits();
        return limits.admitsText(text) && Json.of(text).toBytes().length + ENVELOPE_BYTES <= limits.recordBytes();
    }
}
