package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Interlude;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Naming;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.run.Execution;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a record through every kind of write, under each pair of a size, a text, ids, a count, a twin and an interlude. */
public record Lives(StoreProbe probe) {
    private static final Ingredient<Twin> TWIN = Ingredient.of("twin", List.of(Twin.values()));
    private static final Ingredient<Integer> STAGE = Ingredient.of("interlude after write", List.of(1, 2, 3, 4));
    private static final Ingredient<Boolean> WRITE_FIRST = Ingredient.of("then a write first", List.of(false, true));
    /** A store may merge, compact or roll over what many small writes have left. */
    private static final Ingredient<Integer> SMALL_WRITES =
            Ingredient.of("small writes after the first, or 12 on a large session", List.of(0, 110));

    private static final int MOST_ARTIFACTS = 110;

    /** A record beside the one under test. A store may keep equal content only once. */
    private enum Twin {
        UNDER_ANOTHER_ID(false, false),
        IN_ANOTHER_SCOPE(true, false),
        EQUAL_UNDER_ANOTHER_ID(false, true),
        EQUAL_IN_ANOTHER_SCOPE(true, true);

        final boolean inAnotherScope;
        final boolean equal;

        Twin(boolean inAnotherScope, boolean equal) {
            this.inAnotherScope = inAnotherScope;
            this.equal = equal;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** Writes, and the reads that show what they did. */
    private record Stage(List<ScopedCall> writes, List<ScopedCall> reads) {}

    public Lives(Trial trial) {
        this(new StoreProbe(trial));
    }

    public void cross(Port port) {
        probe.require(port);
        Trial trial = probe.trial();
        probe.allow(Duration.ofSeconds(15));
        var ingredients = new ArrayList<Ingredient<?>>(List.of(
                Thresholds.sizes(
                        trial,
                        Calls.limit(trial, port),
                        Thresholds.SMALL,
                        Thresholds.PAGES,
                        Thresholds.COLUMN,
                        Thresholds.DOCUMENT,
                        port == Port.ARTIFACTS ? Thresholds.EMPTY : Thresholds.SMALL),
                Payload.INGREDIENT,
                Naming.within(probe.limits()),
                Thresholds.COUNT.taking(
                        port == Port.ARTIFACTS ? List.of(1, 12, MOST_ARTIFACTS) : List.of(1, 110, 1_010)),
                TWIN,
                Interlude.all(trial),
                STAGE,
                WRITE_FIRST));
        if (port != Port.ARTIFACTS) {
            ingredients.addAll(List.of(WrongNumber.INGREDIENT, SMALL_WRITES));
        }
        if (port == Port.SESSIONS) {
            ingredients.add(Calls.PLACE);
        }
        Crossing.once(trial, Budgets.crossing(trial), "case", ingredients)
                .forEach(mix -> probe.afresh(fresh -> live(fresh.execution(), port, mix)));
    }

    private void live(Execution<KeyState, ScopedCall, StoreReply> execution, Port port, Mix mix) {
        Trial trial = probe.trial();
        Naming naming = mix.get(Naming.INGREDIENT);
        List<String> scopes = naming.around(trial.subject().uniqueName(), 2, probe.limits(), trial.random());
        List<String> ids = naming.around("s", 2, probe.limits(), trial.random());
        Calls calls = Calls.of(trial, mix, new Scope(scopes.get(0))).on(ids.get(0));
        Calls twin = mix.get(TWIN).inAnotherScope ? calls.in(new Scope(scopes.get(1))) : calls.on(ids.get(1));
        ScopedCall opening = calls.firstWrite(port);
        Interlude interlude = mix.get(Interlude.INGREDIENT);
        if (interlude == Interlude.KILL) {
            probe.explorer().requireNoHangAfter(Disruption.Kind.KILL);
        }
        Via via = interlude.first();
        execution.play(Move.sends(via, List.of(mix.get(TWIN).equal ? twin.adopt(opening) : twin.firstWrite(port))));
        List<Stage> stages = stages(port, calls, opening);
        for (int stage = 1; stage <= stages.size(); stage++) {
            execution.play(Move.sends(via, stages.get(stage - 1).writes()));
            // Turning to another instance costs nothing, and only a second turn meets a cache that was filled earlier.
            boolean now = stage == mix.get(STAGE) || (stage > mix.get(STAGE) && interlude == Interlude.OTHER_INSTANCE);
            via = now ? interlude.<ScopedCall>happen(via, execution::play) : via;
            if (!now || !mix.get(WRITE_FIRST)) {
                execution.play(Move.sends(via, stages.get(stage - 1).reads()));
            }
        }
        ReadBack.all(execution, via, calls);
    }

    /** Each append to a large session may copy all of it, so those are fewer. */
    private static List<ScopedCall> andSmallWrites(Calls calls, ScopedCall first, Supplier<ScopedCall> next) {
        boolean slow = first.call().port() == Port.SESSIONS
                && calls.mix().get(Thresholds.SIZE).bytes() > Thresholds.COLUMN.bytes();
        return Stream.concat(
                        Stream.of(first),
                        Stream.generate(next)
                                .limit(Math.min(
                                        slow ? 12 : Integer.MAX_VALUE,
                                        calls.mix().get(SMALL_WRITES))))
                .toList();
    }

    /** A first write, a second beside a refused one, a removal, and a smaller record under the same id. */
    private static List<Stage> stages(Port port, Calls calls, ScopedCall opening) {
        Calls small = calls.small();
        String first = calls.inner().get(0);
        String second = calls.inner().get(1);
        boolean appends = calls.trial().random().nextBoolean();
        return switch (port) {
            case SESSIONS ->
                List.of(
                        new Stage(
                                andSmallWrites(calls, opening, small::append),
                                Stream.concat(Stream.of(calls.read()), calls.lists().stream())
                                        .toList()),
                        new Stage(
                                List.of(
                                        small.create(),
                                        appends ? calls.append() : calls.update(),
                                        calls.wrong(calls.update()),
                                        calls.wrong(calls.append()),
                                        calls.wrong(calls.delete())),
                                List.of(calls.read(), calls.readHead())),
                        new Stage(
                                List.of(appends ? small.update() : small.append(), calls.readHead(), calls.delete()),
                                Stream.concat(Stream.of(calls.read()), calls.lists().stream())
                                        .toList()),
                        new Stage(List.of(small.create(), small.append()), List.of(calls.read())),
                        new Stage(List.of(calls.append()), List.of()));
            case EVENTS ->
                List.of(
                        new Stage(
                                andSmallWrites(calls, opening, () -> small.appendEvents(first, false)),
                                List.of(calls.readEvents(first))),
                        new Stage(
                                List.of(
                                        calls.wrong(calls.appendEvents(first, true)),
                                        small.appendEvents(second, false),
                                        calls.appendEvents(first, true)),
                                List.of(
                                        calls.literal(new EventCall.Read(
                                                calls.id(), first, calls.mix().get(Thresholds.COUNT) - 1L, 2)),
                                        calls.readEvents(second))),
                        new Stage(
                                List.of(
                                        small.appendEvents(first, false),
                                        small.appendEvents(second, false),
                                        calls.purgeEvents()),
                                List.of(calls.readEvents(first), calls.readEvents(second))),
                        new Stage(List.of(small.appendEvents(first, false)), List.of(calls.readEvents(first))),
                        new Stage(
                                List.of(calls.appendEvents(first, false), small.appendEvents(first, true)), List.of()));
            case ARTIFACTS ->
                List.of(
                        new Stage(
                                Stream.concat(
                                                IntStream.range(1, calls.mix().get(Thresholds.COUNT))
                                                        .mapToObj(
                                                                i -> small.put(calls.name("a" + (MOST_ARTIFACTS - i)))),
                                                Stream.of(opening))
                                        .toList(),
                                List.of(calls.readArtifact(first), calls.listArtifacts())),
                        new Stage(
                                List.of(calls.put(first), small.put(first), small.put(second), calls.put(second)),
                                List.of(calls.readArtifact(first), calls.readArtifact(second), calls.listArtifacts())),
                        new Stage(
                                List.of(small.put(calls.inner().get(2)), calls.listArtifacts(), calls.purgeArtifacts()),
                                List.of(calls.readArtifact(first), calls.listArtifacts())),
                        new Stage(
                                List.of(calls.put(second), small.put(first)),
                                List.of(calls.readArtifact(first), calls.listArtifacts())),
                        new Stage(List.of(small.put(calls.inner().get(2))), List.of()));
        };
    }
}
