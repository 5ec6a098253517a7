package dev.turnproof.tck.internal.checkpoint.plans;

import dev.turnproof.api.json.Json;
import dev.turnproof.tck.internal.checkpoint.call.SaverCall;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Naming;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Combinators;

/** Takes threads through every kind of write, one call at a time. */
public record ThreadLives(SaverProbe probe) {
    private static final int MOST_STEPS = 25;
    private static final int THREADS = 3;
    private static final Ingredient<String> NEIGHBOUR =
            Ingredient.of("neighbour", List.of("another thread", "another tenant"));
    private static final Ingredient<String> TEXT = Ingredient.of("text", List.of("plain", "beyond ASCII"));

    private record Choice(SaverCall.Verb verb, int thread, Json value, boolean afterInterlude) {}

    public ThreadLives(Trial trial) {
        this(new SaverProbe(trial));
    }

    public void cross() {
        Trial trial = probe.trial();
        List<Ingredient<?>> ingredients = List.of(
                probe.sizes(Thresholds.SMALL, Thresholds.PAGES, Thresholds.COLUMN, Thresholds.DOCUMENT),
                Thresholds.COUNT.where(count -> count < 200),
                TEXT,
                Naming.within(probe.limits()),
                NEIGHBOUR.where(kind -> kind.equals(NEIGHBOUR.plain()) || probe.hasTenants()),
                Interlude.all(trial));
        Crossing.once(trial, Budgets.crossing(trial), "case", ingredients)
                .forEach(mix -> probe.afresh(saver -> live(saver, mix)));
    }

    private static void live(SaverProbe saver, Mix mix) {
        Trial trial = saver.trial();
        List<String> ids =
                mix.get(Naming.INGREDIENT).around(trial.subject().uniqueName(), 2, saver.limits(), trial.random());
        ThreadCalls thread = saver.thread(ids.get(0));
        ThreadCalls neighbour = mix.get(NEIGHBOUR).equals(NEIGHBOUR.plain())
                ? saver.thread(ids.get(1))
                : saver.thread(trial.newScope(), ids.get(0));
        Interlude interlude = mix.get(Interlude.INGREDIENT);
        saver.via(interlude.first()).play(neighbour.put());
        if (!saver.accepts(thread.put())) {
            return;
        }
        saver.play(thread.puts(mix.get(Thresholds.COUNT) - 1));
        String text = Texts.wide(8, trial.random());
        boolean wide = !mix.get(TEXT).equals(TEXT.plain()) && saver.limits().admitsText(text);
        for (SaverCall write :
                List.of(thread.put(), thread.replaceLatest(), thread.put(), thread.release(), thread.put())) {
            saver.play(saver.filling(mix.get(Thresholds.SIZE)).apply(wide ? write.holding(Json.of(text)) : write));
            saver.pass(interlude);
            saver.readBack();
        }
    }

    /** Random calls on a few threads, with one kind of interlude among them. */
    public void generate() {
        Trial trial = probe.trial();
        List<Interlude> interludes =
                Interlude.all(trial).where(one -> one != Interlude.KILL).values();
        List<Json> values = Stream.concat(OrdinaryValues.texts().stream(), OrdinaryValues.others().stream())
                .filter(probe.limits()::admitsRecord)
                .toList();
        Property.check(
                trial,
                trial.effort().pick(8, 40, 1_000),
                () -> Combinators.combine(
                                Arbitraries.of(SaverCall.Verb.class),
                                Arbitraries.integers().between(0, THREADS - 1),
                                Arbitraries.of(values),
                                Arbitraries.of(false, false, true))
                        .as(Choice::new)
                        .list()
                        .ofMinSize(MOST_STEPS / 2)
                        .ofMaxSize(MOST_STEPS),
                choices -> probe.afresh(saver ->
                        follow(saver, choices, interludes.get(trial.random().nextInt(interludes.size())))));
    }

    private static void follow(SaverProbe saver, List<Choice> choices, Interlude interlude) {
        List<ThreadCalls> threads =
                Stream.generate(saver::thread).limit(THREADS).toList();
        var inUse = new BitSet();
        for (Choice choice : choices) {
            ThreadCalls thread = threads.get(choice.thread());
            boolean used = inUse.get(choice.thread());
            SaverCall call = switch (choice.verb()) {
                case PUT -> thread.put();
                case REPLACE -> used ? thread.replaceLatest() : thread.put();
                case RELEASE -> used ? thread.release() : thread.put();
                case READ -> thread.latest();
                case LIST -> thread.list();
            };
            inUse.set(choice.thread(), call.writes() ? call.checkpoint() != null : used);
            saver.pass(choice.afterInterlude() ? interlude : Interlude.NOTHING);
            saver.play(call.holding(choice.value()));
        }
    }
}
