package dev.turnproof.tck.internal.transcript.probe;

import dev.turnproof.api.message.Message;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Combinators;

/** Takes transcripts through every kind of write: in generated sequences, and under each pair of ingredients. */
public record TranscriptLives(TranscriptProbe probe) {
    private static final int KEYS = 3;
    private static final int BYTES_OF_A_MESSAGE = 200;
    private static final Ingredient<String> TEXT = Ingredient.of("text", List.of("plain", "awkward"));
    private static final Ingredient<Integer> STAGE = Ingredient.of("interlude after write", List.of(1, 2, 3, 4));
    private static final Ingredient<Boolean> WRITE_FIRST = Ingredient.of("then a write first", List.of(false, true));

    private record SequenceStep(Action action, Via via, MessageKind kind, int key, int count) {}

    public TranscriptLives(Trial trial) {
        this(new TranscriptProbe(trial));
    }

    public void cross() {
        Trial trial = probe.trial();
        int limit = trial.claims().limits().recordBytes();
        Ingredient<Action> ways = Ingredient.of("write", probe.ways());
        Ingredient<MessageKind> kinds = KeptContent.kinds(probe);
        String awkward = KeptContent.awkwardText(probe);
        var ingredients = List.<Ingredient<?>>of(
                ways,
                kinds,
                TEXT,
                Thresholds.sizes(trial, limit / 8, Thresholds.SMALL, Thresholds.PAGES, Thresholds.COLUMN),
                Thresholds.COUNT.where(count -> count <= 110
                        && (count == 1
                                || (count + 8 < probe.traits().window() && 4 * count * BYTES_OF_A_MESSAGE < limit))),
                Interlude.all(trial),
                STAGE,
                WRITE_FIRST);
        Crossing.once(trial, Budgets.crossing(trial), "case", ingredients)
                .forEach(mix -> probe.afresh(store -> {
                    Supplier<List<Message>> content = () -> mix.get(kinds)
                            .with(Texts.plain(mix.get(Thresholds.SIZE).bytes(), trial.random())
                                    + (mix.get(TEXT).equals(TEXT.plain()) ? "" : awkward));
                    live(store, mix, mix.get(ways), content);
                }));
    }

    /** A first write, two more, a delete, and a new transcript under the same id. A neighbour must stay as it is. */
    private static void live(TranscriptProbe first, Mix mix, Action way, Supplier<List<Message>> content) {
        Interlude interlude = mix.get(Interlude.INGREDIENT);
        if (interlude == Interlude.KILL) {
            first.steps().requireKills();
        }
        // Whether large messages are accepted is for another rule.
        Demand demand = mix.get(Thresholds.SIZE).equals(Thresholds.SMALL) ? Demand.USUAL : Demand.REFUSABLE;
        Via via = interlude.first();
        first.via(via).start(1);
        Key key = first.newKey();
        for (int stage = 1; stage <= 5; stage++) {
            TranscriptProbe store = first.via(via);
            switch (stage) {
                case 1 -> store.write(way, key, store.samples().next(mix.get(Thresholds.COUNT)), Demand.USUAL);
                case 4 -> store.delete(key);
                default -> store.extend(way, key, store.samples().entries(content.get()), demand);
            }
            // Only a second turn to another instance meets a cache that was filled earlier.
            boolean now = stage == mix.get(STAGE) || (stage > mix.get(STAGE) && interlude == Interlude.OTHER_INSTANCE);
            via = now ? interlude.<TranscriptCall>happen(via, first.execution()::play) : via;
            if (!now || !mix.get(WRITE_FIRST)) {
                first.via(via).load(key);
            }
        }
    }

    public void followSequences() {
        Trial trial = probe.trial();
        var actions = new ArrayList<>(List.of(Action.LOAD, Action.DELETE));
        while (actions.size() < 5) {
            actions.addAll(probe.ways());
        }
        actions.addAll(probe.has(Ability.LATEST) ? List.of(Action.LATEST) : List.of());
        actions.addAll(probe.has(Ability.LIST) ? List.of(Action.LIST) : List.of());
        List<Via> instances =
                trial.claims().has(Capability.SHARED) ? List.of(Via.FIRST, Via.SECOND) : List.of(Via.FIRST);
        List<MessageKind> kinds = KeptContent.kinds(probe).values();
        Property.check(
                trial,
                trial.effort().pick(6, 25, 500),
                () -> Combinators.combine(
                                Arbitraries.of(actions),
                                Arbitraries.of(instances),
                                Arbitraries.of(kinds),
                                Arbitraries.integers().between(0, KEYS - 1),
                                Arbitraries.integers().between(1, 4))
                        .as(SequenceStep::new)
                        .list()
                        .ofSize(20),
                steps -> probe.afresh(store -> {
                    List<Key> keys = Stream.generate(store::newKey).limit(KEYS).toList();
                    steps.forEach(step -> make(store.via(step.via()), step, keys.get(step.key())));
                }));
    }

    private static void make(TranscriptProbe store, SequenceStep step, Key key) {
        if (!store.ways().contains(step.action())) {
            store.send(TranscriptCall.of(step.action(), key).with(step.count()));
            return;
        }
        List<Entry> ordinary = store.samples().next(step.count());
        List<Entry> entries = step.count() > 2
                ? ordinary
                : SampleEntries.join(
                        ordinary,
                        store.samples()
                                .entries(step.kind().with("k" + ordinary.get(0).id())));
        if (store.state(key).entries().size() + entries.size() < store.traits().window()) {
            store.write(step.action(), key, entries, Demand.USUAL);
        }
    }

    /** Reads a transcript of every kind of message in part and in pages, when it is short and when it is long. */
    public void readInEveryWay() {
        probe.requireThat(probe.has(Ability.LATEST) || probe.has(Ability.PAGES), "a second way to read");
        String text = "text" + KeptContent.awkwardText(probe);
        List<Message> kinds = KeptContent.kinds(probe).values().stream()
                .flatMap(kind -> kind.with(text).stream())
                .toList();
        int room = Math.min(
                        probe.traits().window() - 1,
                        probe.trial().claims().limits().recordBytes() / BYTES_OF_A_MESSAGE / 2)
                - kinds.size();
        for (int before : List.of(8, probe.trial().effort().pick(110, 260, 1_100))) {
            probe.afresh(store -> {
                Key key = store.start(SampleEntries.join(
                        store.samples().next(Math.max(0, Math.min(before, room))),
                        store.samples().entries(kinds)));
                if (store.has(Ability.LATEST)) {
                    IntStream.rangeClosed(1, kinds.size() + 1)
                            .forEach(count -> store.send(
                                    TranscriptCall.of(Action.LATEST, key).with(count)));
                    store.send(TranscriptCall.of(Action.LATEST, key).with(before + 1));
                }
                if (store.has(Ability.PAGES)) {
                    store.send(TranscriptCall.of(Action.PAGES, key).with(50));
                }
            });
        }
    }

    /** Two instances take turns, and each has read the transcript before the other changes it. */
    public void shareWith(Via via) {
        TranscriptProbe other = probe.via(via);
        Key key = probe.newKey();
        for (TranscriptProbe writer : List.of(probe, other, probe, other)) {
            other.load(key);
            probe.load(key);
            writer.extend(key, 1);
        }
        probe.load(key);
        other.delete(key);
    }

    /** Every kind of message is read, and the transcript continued, after a restart. */
    public void restartWithEveryKind() {
        var kinds = new ArrayList<>(KeptContent.kinds(probe).values());
        kinds.addAll(probe.keeps(Ability.SYSTEM_MESSAGES) ? List.of(MessageKind.SYSTEM) : List.of());
        String text = "text" + KeptContent.awkwardText(probe);
        List<Key> keys = kinds.stream()
                .map(kind -> probe.start(probe.samples().entries(kind.with(text))))
                .toList();
        probe.disrupt(Disruption.RESTART);
        probe.readBack();
        keys.forEach(key -> probe.extend(key, 1));
    }

    /** Fills a transcript past the window in turns of uneven length, so that its edge falls on every kind of message. */
    public void overflowTheWindow() {
        int window = probe.traits().window();
        if (window > 200) {
            throw Undecided.notApplicable("the store declares no window of up to 200 messages");
        }
        boolean tools = probe.keeps(Ability.TOOL_MESSAGES);
        Action way = probe.has(Ability.APPEND) ? Action.APPEND : Action.SAVE;
        Key key = probe.newKey();
        for (int turn = 0; probe.state(key).entries().size() < window + 20; turn++) {
            var messages = new ArrayList<>(List.of(Message.user("question " + turn)));
            for (int round = 0; tools && round < turn % 3; round++) {
                messages.addAll(SampleEntries.toolRound(SampleEntries.call("c" + turn + "-" + round, "rain"), "dry"));
            }
            messages.add(Message.assistant("answer " + turn));
            for (Entry entry : probe.samples().entries(messages)) {
                probe.extend(way, key, List.of(entry), Demand.USUAL);
                probe.load(key);
            }
        }
    }
}
