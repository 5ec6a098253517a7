package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.instance.Via;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.RecordKey;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.StoreReply;
import dev.turnproof.tck.internal.store.plans.Calls;
import dev.turnproof.tck.internal.store.spec.Holdings;
import dev.turnproof.tck.internal.store.spec.KeyState;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Every kind of write on every port that the store offers, in sizes around a sector, a page and a buffer. */
final class DiskWorkload {
    private static final int SECTORS = 1_500;
    private static final int PAGES = Thresholds.PAGES.bytes();

    private final Trial trial;
    private final Calls a;
    private final List<Calls> sessions;
    private final List<String> runs;
    private final List<String> artifacts;

    /** Events and artifacts belong to the first session. */
    DiskWorkload(Trial trial) {
        this.trial = trial;
        Calls any = Calls.of(trial, Mix.PLAIN, new Scope(trial.claims().limits().id("acme")));
        this.sessions = Stream.of("a", "b", "c").map(any::name).map(any::on).toList();
        this.a = sessions.get(0);
        this.runs = Stream.of("r1", "r2").map(any::name).toList();
        this.artifacts = Stream.of("x", "y", "z").map(any::name).toList();
    }

    Calls calls() {
        return a;
    }

    List<String> sessionIds() {
        return sessions.stream().map(Calls::id).toList();
    }

    List<Move<ScopedCall>> fromEmpty(Set<Port> ports) {
        var plan = new ArrayList<Move<ScopedCall>>();
        Move<ScopedCall> restart = new Move.Disrupt<>(Disruption.RESTART);
        Calls b = sessions.get(1);
        // A read opens the store, which may then crash apart from any write.
        ScopedCall opening = ports.contains(Port.SESSIONS)
                ? a.read()
                : ports.contains(Port.EVENTS) ? a.readEvents(runs.get(0)) : a.listArtifacts();
        add(plan, Stream.of(opening));
        if (ports.contains(Port.SESSIONS)) {
            Calls sectors = a.sized(SECTORS);
            // A list may build or mend an index on disk.
            add(
                    plan,
                    Stream.of(sectors.create(), sectors.update(), sectors.append()),
                    a.lists().stream().limit(1),
                    Stream.of(b.sized(PAGES).create()));
            plan.add(restart);
            add(
                    plan,
                    Stream.of(opening, a.append(), b.update(), a.delete()),
                    a.lists().stream().limit(1),
                    Stream.of(a.create()));
            add(plan, laterSessionWrites(b), Stream.of(b.update(), b.delete(), a.append()));
        }
        if (ports.contains(Port.EVENTS)) {
            String first = runs.get(0);
            add(
                    plan,
                    Stream.of(
                            events(2).appendEvents(first, false),
                            events(12).appendEvents(first, false),
                            events(2).appendEvents(first, true),
                            events(1).appendEvents(runs.get(1), true),
                            a.purgeEvents()),
                    Stream.generate(() -> events(1).appendEvents(first, false))
                            .limit(trial.effort().pick(1, 3, 30)));
        }
        if (ports.contains(Port.ARTIFACTS)) {
            int large = trial.effort().pick(PAGES, Thresholds.COLUMN.bytes(), Thresholds.ITEM.bytes());
            add(
                    plan,
                    Stream.of(
                            a.sized(SECTORS).put(artifacts.get(1)),
                            a.sized(large).put(artifacts.get(0)),
                            a.purgeArtifacts(),
                            a.sized(0).put(artifacts.get(0))));
        }
        plan.add(restart);
        return plan;
    }

    private Stream<ScopedCall> laterSessionWrites(Calls b) {
        // Superseded heads pile up until a store that reclaims them has done so.
        Calls heads = b.with(Calls.PLACE, "notes")
                .sized(Math.min(trial.claims().limits().recordBytes() / 4, 24_000));
        Random random = trial.random();
        return Stream.concat(
                Stream.generate(heads::append).limit(trial.effort().pick(0, 7, 14)),
                Stream.generate(() -> random.nextBoolean() ? a : b)
                        .limit(trial.effort().pick(0, 2, 40))
                        .flatMap(one -> Stream.of(
                                one.sized(random.nextInt(PAGES)).update(),
                                one.sized(random.nextInt(SECTORS)).append())));
    }

    private Calls events(int count) {
        return a.with(Thresholds.COUNT, count)
                .sized(count * (20 + trial.random().nextInt(600)));
    }

    @SafeVarargs
    private static void add(List<Move<ScopedCall>> plan, Stream<ScopedCall>... parts) {
        for (Stream<ScopedCall> calls : parts) {
            plan.addAll(Move.sends(Via.FIRST, calls.toList()));
        }
    }

    /** One more write of each session, each open log and the artifacts. */
    List<ScopedCall> following(Set<Port> ports, Holdings held) {
        var writes = new ArrayList<ScopedCall>();
        if (ports.contains(Port.SESSIONS)) {
            // Creates go first: other writes could carry a counter that fell back past a deleted session's revision.
            sessions.stream().filter(one -> !exists(one, held)).forEach(one -> writes.add(one.create()));
            sessions.stream().filter(one -> exists(one, held)).forEach(one -> writes.add(one.append()));
        }
        if (ports.contains(Port.EVENTS)) {
            runs.stream()
                    .filter(run -> !held.logs(a.scope(), a.id()).log(run).closed())
                    .forEach(run -> writes.add(a.appendEvents(run, false)));
        }
        if (ports.contains(Port.ARTIFACTS)) {
            KeyState stored = held.state(new RecordKey(Port.ARTIFACTS, a.scope(), a.id()));
            artifacts.stream()
                    .filter(id ->
                            stored.expected(new ArtifactCall.Read(a.id(), id)).equals(StoreReply.NOTHING))
                    .limit(1)
                    .forEach(id -> writes.add(a.put(id)));
        }
        return writes;
    }

    List<ScopedCall> removals(Set<Port> ports, Holdings held) {
        return Stream.concat(
                        sessions.stream().filter(one -> exists(one, held)).map(Calls::delete),
                        Stream.of(a.purgeEvents(), a.purgeArtifacts()))
                .filter(removal -> ports.contains(removal.call().port()))
                .toList();
    }

    private static boolean exists(Calls one, Holdings held) {
        return held.session(one.scope(), one.id()).stored().isPresent();
    }
}
