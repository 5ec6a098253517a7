package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.Budgets;
import dev.turnproof.tck.internal.explorer.ingredient.Crossing;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Lineup;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Naming;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Lane;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Rounds;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.kind.StoreDriver;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Crosses what lanes do with who they are and what they write, and plays each mix as a race. */
public record StoreRaces(StoreProbe probe) {
    private static final Ingredient<RaceRole> LEAD = Ingredient.of("first lane", List.of(RaceRole.values()));
    private static final Ingredient<RaceRole> RIVAL = Ingredient.of("other lanes", List.of(RaceRole.values()));
    private static final Ingredient<Boolean> NEW_SCOPE = Ingredient.of("first in the scope", List.of(false, true));
    private static final int WRITES_BESIDE_A_REOPENING = 20;

    public StoreRaces(Trial trial) {
        this(new StoreProbe(trial));
    }

    /** On one record, with mostly small writes. */
    public void cross(List<RaceRole> leads, List<RaceRole> rivals) {
        cross(Budgets.race(probe.trial()), leads, rivals, Thresholds.SMALL, Thresholds.COLUMN, Thresholds.ITEM);
    }

    /** Every writer against every other activity on its port. */
    public void crossAll() {
        for (Port port : probe.require(Port.values())) {
            List<RaceRole> all = Stream.of(RaceRole.values())
                    .filter(activity -> activity.port == port)
                    .toList();
            cross(
                    Budgets.everyRace(probe.trial()),
                    all.stream().filter(activity -> !activity.repeats).toList(),
                    all,
                    Thresholds.SMALL,
                    Thresholds.PAGES);
        }
    }

    public void cross(Rounds rounds, List<RaceRole> leads, List<RaceRole> rivals, Thresholds.Size... sizes) {
        Port port = probe.require(leads.get(0).port).get(0);
        Trial trial = probe.trial();
        probe.allow(Duration.ofSeconds(sizes[sizes.length - 1].bytes() / Thresholds.ITEM.bytes()));
        var ingredients = new ArrayList<>(List.of(
                LEAD.taking(leads),
                RIVAL.taking(rivals),
                lineups(),
                Thresholds.sizes(trial, Calls.limit(trial, port), sizes),
                Naming.within(probe.limits())));
        if (rivals.stream().anyMatch(rival -> rival.repeats)
                && leads.size() == 1
                && sizes[0].equals(Thresholds.SMALL)) {
            // A reader of many items takes several steps.
            ingredients.add(Thresholds.COUNT
                    .taking(port == Port.ARTIFACTS ? List.of(1, 110) : List.of(3, 110, 600, 1_010))
                    .withCostly(count -> count > (port == Port.ARTIFACTS ? 1 : 600)));
        } else if (port == Port.EVENTS) {
            ingredients.add(Thresholds.COUNT.taking(List.of(1, 3)));
        }
        Crossing.repeated(trial, rounds, "race", ingredients)
                .forEach(mix -> race(
                        mix,
                        (calls, lane) -> (lane == 0 ? mix.get(LEAD) : mix.get(RIVAL)).calls(calls),
                        mix.get(LEAD)::setUp,
                        mix.get(RIVAL).repeats));
    }

    /** Lanes that do the same reach the same step at the same moment, so each write also races itself at each size. */
    public void crossWithItself() {
        Trial trial = probe.trial();
        List<Port> ports = probe.require(Port.values());
        probe.allow(Duration.ofSeconds(3));
        Ingredient<RaceRole> writes = LEAD.taking(List.of(
                        RaceRole.UPDATE,
                        RaceRole.APPEND,
                        RaceRole.CREATE,
                        RaceRole.APPEND_EVENTS,
                        RaceRole.CLOSE,
                        RaceRole.PUT))
                .where(write -> ports.contains(write.port));
        Ingredient<Thresholds.Size> sizes =
                Thresholds.sizes(trial, Calls.limit(trial, Port.SESSIONS), Thresholds.COLUMN, Thresholds.DOCUMENT);
        Crossing.repeated(
                        trial,
                        Budgets.largeRace(trial),
                        "race",
                        List.of(writes, sizes, lineups(), Thresholds.COUNT.taking(List.of(1, 600))))
                .forEach(mix -> race(mix, (calls, lane) -> mix.get(LEAD).calls(calls), mix.get(LEAD)::setUp, false));
    }

    /** Each lane writes records of its own: in one scope, or under the same ids in a scope each. */
    public void crossApart(boolean inOwnScopes) {
        Trial trial = probe.trial();
        List<Port> ports = probe.require(Port.values());
        Ingredient<Thresholds.Size> sizes =
                Thresholds.sizes(trial, Calls.limit(trial, Port.SESSIONS), Thresholds.SMALL, Thresholds.COLUMN);
        Crossing.repeated(
                        trial,
                        Budgets.race(trial),
                        "race",
                        List.of(lineups(), NEW_SCOPE, sizes, Naming.within(probe.limits())))
                .forEach(mix -> {
                    var order = new ArrayList<>(ports);
                    Collections.shuffle(order, trial.random());
                    List<String> own = mix.get(Naming.INGREDIENT)
                            .around(
                                    inOwnScopes ? trial.subject().uniqueName() : "own",
                                    4,
                                    probe.limits(),
                                    trial.random());
                    race(
                            mix,
                            (calls, lane) -> order.stream()
                                    .flatMap(port -> ownWrites(
                                            inOwnScopes ? calls.in(new Scope(own.get(lane))) : calls,
                                            port,
                                            own.get(inOwnScopes ? 0 : lane),
                                            lane))
                                    .toList(),
                            calls -> mix.get(NEW_SCOPE)
                                    ? List.of()
                                    : ports.stream()
                                            .map(calls.small().on(calls.name("earlier"))::firstWrite)
                                            .toList(),
                            false);
                });
    }

    private static Stream<ScopedCall> ownWrites(Calls calls, Port port, String own, int lane) {
        Calls session = calls.on(own);
        Calls passing = calls.small().on(calls.name("passing"));
        return switch (port) {
            case SESSIONS ->
                Stream.of(
                        session.create(),
                        session.read(),
                        session.small().update(),
                        lane == 1 ? session.delete() : session.readHead());
            // A purge may tidy away what the sessions of a scope share, just as another lane needs it.
            case EVENTS ->
                lane == 1
                        ? Stream.of(passing.firstWrite(port), passing.purgeEvents())
                        : Stream.of(calls.appendEvents(own, false));
            case ARTIFACTS ->
                lane == 1 ? Stream.of(passing.firstWrite(port), passing.purgeArtifacts()) : Stream.of(calls.put(own));
        };
    }

    /** One instance writes while another closes and opens again. */
    public void crossWithReopening() {
        Trial trial = probe.trial();
        trial.require(Capability.SHARED);
        Ingredient<Port> port = Ingredient.of("port", probe.require(Port.values()));
        Ingredient<Thresholds.Size> sizes =
                Thresholds.sizes(trial, Calls.limit(trial, Port.SESSIONS), Thresholds.SMALL, Thresholds.COLUMN);
        Crossing.repeated(trial, Budgets.slowRace(trial), "race", List.of(port, sizes))
                .forEach(mix -> probe.afresh(fresh -> {
                    Calls calls = Calls.of(trial, mix, fresh.scope());
                    var writes = new ArrayList<ScopedCall>();
                    for (int i = 0; i < WRITES_BESIDE_A_REOPENING; i++) {
                        writes.add(
                                switch (mix.get(port)) {
                                    case SESSIONS -> i == 0 ? calls.create() : calls.update();
                                    case EVENTS ->
                                        calls.appendEvents(calls.inner().get(0), false);
                                    case ARTIFACTS ->
                                        i == WRITES_BESIDE_A_REOPENING - 1
                                                ? calls.purgeArtifacts()
                                                : calls.put(calls.name("a" + i));
                                });
                    }
                    fresh.execution()
                            .play(new Move.Overlap<>(
                                    List.of(new Lane<>(Via.FIRST, writes, true)),
                                    Optional.of(Disruption.close(Via.SECOND))));
                    fresh.checkEverything();
                }));
    }

    private Ingredient<Lineup> lineups() {
        Ingredient<Lineup> all = Lineup.all(probe.trial());
        // Opening must not count against the time for races.
        var driver = new StoreDriver(probe.trial());
        all.values().forEach(lineup -> lineup.lanes().forEach(driver::store));
        return all;
    }

    private void race(
            Mix mix,
            BiFunction<Calls, Integer, List<ScopedCall>> ofLane,
            Function<Calls, List<ScopedCall>> setUp,
            boolean rivalsRepeat) {
        List<Via> vias = mix.get(Lineup.all(probe.trial())).lanes();
        // Large writes take long enough to meet in pairs.
        int count = mix.get(Thresholds.SIZE).bytes() > Thresholds.COLUMN.bytes() ? 2 : vias.size();
        probe.afresh(fresh -> {
            Calls calls = Calls.of(probe.trial(), mix, fresh.scope());
            List<Lane<ScopedCall>> lanes = IntStream.range(0, count)
                    .mapToObj(lane -> new Lane<>(vias.get(lane), ofLane.apply(calls, lane), lane > 0 && rivalsRepeat))
                    .toList();
            fresh.execution().play(Move.sends(vias.get(0), setUp.apply(calls)));
            fresh.execution().play(new Move.Overlap<>(lanes, Optional.empty()));
            ReadBack.all(fresh.execution(), vias.get(probe.trial().random().nextInt(count)), calls);
        });
    }
}
