package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Property;
import dev.turnproof.tck.internal.explorer.plan.Disruption;
import dev.turnproof.tck.internal.explorer.plan.Move;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Has jqwik generate plans of calls, of which most are valid and some nearly. */
public record StoreSequences(StoreProbe probe) {
    private static final int LENGTH = 60;
    private static final int INNER_IDS = 4;
    private static final Scope ANY_SCOPE = new Scope("0");

    public StoreSequences(Trial trial) {
        this(new StoreProbe(trial));
    }

    public void check(SequenceShape shape) {
        check(shape, probe.trial().effort().pick(3, 20, 400));
    }

    public void check(SequenceShape shape, int tries) {
        Trial trial = probe.trial();
        List<Port> ports = probe.require(shape.ports().toArray(Port[]::new));
        shape.disruption().ifPresent(between -> probe.explorer().requireNoHangAfter(between.kind()));
        Property.check(
                trial,
                tries,
                () -> moves(shape, ports).list().ofSize(LENGTH),
                plan -> probe.afresh(fresh -> {
                    List<String> scopes = shape.naming()
                            .around(trial.subject().uniqueName(), shape.scopes(), probe.limits(), trial.random());
                    List<String> ids = shape.naming()
                            .around("id", Math.max(INNER_IDS, shape.sessions()), probe.limits(), trial.random());
                    BinaryOperator<String> name =
                            (role, number) -> (role.equals(Names.SCOPE) ? scopes : ids).get(Integer.parseInt(number));
                    plan.forEach(move ->
                            fresh.execution().play(move.map(call -> call.renamed(name), UnaryOperator.identity())));
                    fresh.checkEverything();
                }));
    }

    /** Scopes and ids are numbers here, and get their names for each case. */
    private static Arbitrary<Move<ScopedCall>> moves(SequenceShape shape, List<Port> ports) {
        Arbitrary<String> ids = names(shape.sessions());
        Arbitrary<ScopedCall> calls = Arbitraries.oneOf(ports.stream()
                .map(port -> switch (port) {
                    case SESSIONS -> sessionCalls(ids, shape.sessions() > 2 ? 3 : 1);
                    case EVENTS -> eventCalls(ids);
                    case ARTIFACTS -> artifactCalls(ids);
                })
                .toList());
        Arbitrary<Move<ScopedCall>> sends = Combinators.combine(
                        Arbitraries.of(shape.instances()), names(shape.scopes()), calls)
                .as((via, scope, call) ->
                        new Move.Send<>(via, new ScopedCall(new Scope(scope), call.call(), call.reference()), true));
        return shape.disruption()
                .map(between -> Arbitraries.frequencyOf(
                        Tuple.of(between.kind() == Disruption.Kind.KILL ? 40 : 20, sends),
                        Tuple.of(1, Arbitraries.<Move<ScopedCall>>just(new Move.Disrupt<>(between)))))
                .orElse(sends);
    }

    /** @param catalog how much more weight to give to creating and listing */
    private static Arbitrary<ScopedCall> sessionCalls(Arbitrary<String> ids, int catalog) {
        Arbitrary<Session> sessions = sessions(ids);
        Arbitrary<CatalogQuery> queries = Combinators.combine(
                        below(3),
                        names(2).injectNull(0.8),
                        Arbitraries.of(true, false).injectNull(0.75))
                .as((limit, workspace, archived) -> new CatalogQuery(1 + limit, null, workspace, archived));
        return Arbitraries.frequencyOf(
                Tuple.of(4 * catalog, sessions.map(session -> literal(new SessionCall.Create(session)))),
                Tuple.of(3, mostlyRight(sessions.map(session -> new SessionCall.Update(session, 0)), 1)),
                Tuple.of(3, mostlyRight(sessions.map(session -> new SessionCall.Append(withEveryList(session), 0)), 1)),
                Tuple.of(2, mostlyRight(ids.map(id -> new SessionCall.Delete(id, 0)), 1)),
                Tuple.of(
                        4,
                        Combinators.combine(ids, below(2))
                                .as((id, head) -> literal(new SessionCall.Read(id, head == 0)))),
                Tuple.of(2 * catalog, queries.map(query -> literal(new SessionCall.Listing(query)))),
                Tuple.of(
                        3 * catalog,
                        queries.map(query -> new ScopedCall(
                                ANY_SCOPE, new SessionCall.Listing(query), ScopedCall.Reference.LATEST))));
    }

    /** Half have one mark, and so often differ in one field alone, which a store that writes only differences may overlook. */
    private static Arbitrary<Session> sessions(Arbitrary<String> ids) {
        Arbitrary<String> lists = Arbitraries.of(SessionList.values()).map(SessionList::field);
        Arbitrary<SessionChange> changes = Arbitraries.oneOf(
                Arbitraries.of(SessionChange.pinned(), SessionChange.archived(), StoreSequences::withNoItems),
                names(2).map(SessionChange::inWorkspace),
                below(3).map(SessionChange::updatedAt),
                Combinators.combine(lists, below(2))
                        .as((list, empty) ->
                                empty == 0 ? SessionChange.without(list) : SessionChange.field(list, JsonArray.EMPTY)));
        return Combinators.combine(
                        ids,
                        Arbitraries.oneOf(Arbitraries.just("v0"), marks()),
                        changes.list().ofMaxSize(3))
                .as((id, mark, all) ->
                        SessionChange.apply(Samples.session(id, mark), all.toArray(SessionChange[]::new)));
    }

    private static JsonObject withNoItems(JsonObject session) {
        return Session.of(session).head().json();
    }

    private static Session withEveryList(Session session) {
        JsonObject json = session.json();
        for (SessionList list : SessionList.values()) {
            json = json.has(list.field()) ? json : json.with(list.field(), JsonArray.EMPTY);
        }
        return Session.of(json);
    }

    private static Arbitrary<ScopedCall> eventCalls(Arbitrary<String> ids) {
        Arbitrary<StoreCall> appends = Combinators.combine(
                        ids, names(2), marks().list().ofMinSize(1).ofMaxSize(5), below(7))
                .as((id, run, marks, close) -> new EventCall.Append(
                        id,
                        run,
                        new EventBatch(
                                IntStream.range(0, marks.size())
                                        .mapToObj(i -> Samples.event(i + 1L, marks.get(i)))
                                        .toList(),
                                close == 0)));
        return Arbitraries.frequencyOf(
                Tuple.of(6, mostlyRight(appends, 0)),
                Tuple.of(2, Combinators.combine(ids, names(2)).as((id, run) -> literal(new EventCall.Read(id, run)))),
                Tuple.of(
                        2,
                        Combinators.combine(ids, names(2), below(10), below(6))
                                .as((id, run, after, limit) -> literal(new EventCall.Read(id, run, after, 1 + limit)))),
                Tuple.of(1, ids.map(id -> literal(new EventCall.Purge(id)))));
    }

    private static Arbitrary<ScopedCall> artifactCalls(Arbitrary<String> ids) {
        Arbitrary<byte[]> contents = Arbitraries.bytes().array(byte[].class).ofMaxSize(7);
        return Arbitraries.frequencyOf(
                Tuple.of(
                        4,
                        Combinators.combine(ids, names(INNER_IDS), marks(), contents)
                                .as((id, inner, mark, content) -> literal(new ArtifactCall.Put(
                                        id,
                                        new StoredArtifact(
                                                Samples.artifact(inner, mark).artifact(), content))))),
                Tuple.of(
                        2,
                        Combinators.combine(ids, names(INNER_IDS))
                                .as((id, inner) -> literal(new ArtifactCall.Read(id, inner)))),
                Tuple.of(2, ids.map(id -> literal(new ArtifactCall.Listing(id)))),
                Tuple.of(1, ids.map(id -> literal(new ArtifactCall.Purge(id)))));
    }

    /** @param back 1 where a stale caller has an earlier revision, and 0 where it has a lower number */
    private static Arbitrary<ScopedCall> mostlyRight(Arbitrary<? extends StoreCall> writes, int back) {
        Arbitrary<ScopedCall.Reference> references = Arbitraries.frequency(
                Tuple.of(16, ScopedCall.Reference.LATEST),
                Tuple.of(2, new ScopedCall.Reference(back, back - 1L)),
                Tuple.of(1, new ScopedCall.Reference(2 * back, 2 * (back - 1L))),
                Tuple.of(1, new ScopedCall.Reference(0, 1)),
                Tuple.of(1, WrongNumber.WRAPPED.reference(Port.SESSIONS)));
        return Combinators.combine(writes, references)
                .as((write, reference) -> new ScopedCall(ANY_SCOPE, write, reference));
    }

    private static ScopedCall literal(StoreCall call) {
        return new ScopedCall(ANY_SCOPE, call);
    }

    private static Arbitrary<String> marks() {
        return below(100_000).map(number -> "v" + number);
    }

    private static Arbitrary<String> names(int count) {
        return below(count).map(String::valueOf);
    }

    private static Arbitrary<Integer> below(int bound) {
        return Arbitraries.integers().between(0, bound - 1).withDistribution(RandomDistribution.uniform());
    }
}
