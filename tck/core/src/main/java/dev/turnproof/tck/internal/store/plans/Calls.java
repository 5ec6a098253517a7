package dev.turnproof.tck.internal.store.plans;

import dev.turnproof.api.artifact.Artifact;
import dev.turnproof.api.artifact.StoredArtifact;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.event.StoredEvent;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.explorer.ingredient.Ingredient;
import dev.turnproof.tck.internal.explorer.ingredient.Mix;
import dev.turnproof.tck.internal.explorer.ingredient.Naming;
import dev.turnproof.tck.internal.explorer.ingredient.Thresholds;
import dev.turnproof.tck.internal.explorer.ingredient.Values;
import dev.turnproof.tck.internal.explorer.shrink.Names;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.ScopedCall;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.call.StoreCall;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Makes planned calls on the records under one session id, from a mix of ingredients. A write expects what its caller
 * last saw, and each record differs from all others.
 *
 * @param inner ids for runs, artifacts and workspaces
 */
public record Calls(Trial trial, Samples samples, Mix mix, Scope scope, String id, List<String> inner) {
    /** Where a session has its bulk: in a list, in a field beside the lists, or in one that the catalog shows. */
    public static final Ingredient<String> PLACE =
            Ingredient.of("bulk in", List.of("history", "notes", "messages", "name"));

    /** Room in a record for all but its bulk. */
    private static final int MARGIN = 4_000;

    private static final int AROUND_AN_ITEM = 120;

    public static Calls of(Trial trial, Mix mix, Scope scope) {
        DeclaredLimits limits = trial.claims().limits();
        Naming naming = mix.get(Naming.INGREDIENT);
        return new Calls(
                trial,
                new Samples(),
                mix,
                scope,
                naming.around("s", 1, limits, trial.random()).get(0),
                naming.around("r", 3, limits, trial.random()));
    }

    /** The largest size that the subject takes on a port. */
    static int limit(Trial trial, Port port) {
        DeclaredLimits limits = trial.claims().limits();
        return port == Port.ARTIFACTS ? limits.artifactBytes() : limits.recordBytes() - MARGIN;
    }

    public Calls on(String otherId) {
        return new Calls(trial, samples, mix, scope, otherId, inner);
    }

    Calls in(Scope other) {
        return new Calls(trial, samples, mix, other, id, inner);
    }

    public <T> Calls with(Ingredient<T> ingredient, T value) {
        return new Calls(trial, samples, mix.with(ingredient, value), scope, id, inner);
    }

    Calls mixing(Mix other) {
        return new Calls(trial, samples, other, scope, id, inner);
    }

    public Calls small() {
        return sized(Thresholds.SMALL.bytes()).with(Thresholds.COUNT, 1);
    }

    public Calls sized(int bytes) {
        return with(Thresholds.SIZE, new Thresholds.Size(bytes));
    }

    /** An ordinary id, within the declared limits. */
    public String name(String name) {
        return trial.claims().limits().id(name);
    }

    public ScopedCall create() {
        return literal(new SessionCall.Create(session()));
    }

    public ScopedCall update() {
        return atLatest(new SessionCall.Update(session(), 0));
    }

    public ScopedCall append() {
        return atLatest(new SessionCall.Append(session(), 0));
    }

    public ScopedCall delete() {
        return atLatest(new SessionCall.Delete(id, 0));
    }

    public ScopedCall read() {
        return literal(new SessionCall.Read(id));
    }

    ScopedCall readHead() {
        return literal(new SessionCall.Read(id, true));
    }

    /** Under no filter and under each, unless the subject's lists may lag. */
    public List<ScopedCall> lists() {
        CatalogQuery all = CatalogQuery.first(Limits.CATALOG_PAGE);
        return Stream.of(
                        all,
                        all.withWorkspace(inner.get(0)),
                        all.withWorkspace(inner.get(1)),
                        all.withArchived(true),
                        all.withArchived(false))
                .filter(query -> trial.claims().limits().listLag().isZero())
                .map(query -> literal(new SessionCall.Listing(query)))
                .toList();
    }

    public ScopedCall appendEvents(String run, boolean close) {
        int count = count();
        int each = Math.max(8, bytes(Port.EVENTS, count) / count);
        List<StoredEvent> events = LongStream.rangeClosed(1, count)
                .mapToObj(seq -> Samples.event(seq, Json.of(text(each))))
                .map(event -> event.seq() < count
                        ? event
                        : new StoredEvent(event.json().withAll(awkwardValues("extra"))))
                .toList();
        return atLatest(new EventCall.Append(id, run, new EventBatch(events, close)));
    }

    public ScopedCall readEvents(String run) {
        return literal(new EventCall.Read(id, run));
    }

    public ScopedCall purgeEvents() {
        return literal(new EventCall.Purge(id));
    }

    public ScopedCall put(String artifactId) {
        var artifact =
                new Artifact(awkwardValues("extra").with("id", artifactId).with("name", samples.mark() + text(8)));
        return literal(new ArtifactCall.Put(
                id,
                new StoredArtifact(
                        artifact, mix.get(Payload.INGREDIENT).content(bytes(Port.ARTIFACTS, 0), trial.random()))));
    }

    ScopedCall readArtifact(String artifactId) {
        return literal(new ArtifactCall.Read(id, artifactId));
    }

    public ScopedCall listArtifacts() {
        return literal(new ArtifactCall.Listing(id));
    }

    public ScopedCall purgeArtifacts() {
        return literal(new ArtifactCall.Purge(id));
    }

    /** A write that succeeds where nothing is stored yet. */
    ScopedCall firstWrite(Port port) {
        return switch (port) {
            case SESSIONS -> create();
            case EVENTS -> appendEvents(inner.get(0), false);
            case ARTIFACTS -> put(inner.get(0));
        };
    }

    /** The same call in this scope and under this session id. */
    ScopedCall adopt(ScopedCall call) {
        return call.renamed(
                (role, name) -> role.equals(Names.SCOPE) ? scope.id() : role.equals("session id") ? id : name);
    }

    /** The same write, with a revision or a first number that is wrong in the mix's way. */
    ScopedCall wrong(ScopedCall write) {
        return new ScopedCall(
                write.scope(),
                write.call(),
                mix.get(WrongNumber.INGREDIENT).reference(write.call().port()));
    }

    ScopedCall literal(StoreCall call) {
        return new ScopedCall(scope, call);
    }

    private ScopedCall atLatest(StoreCall call) {
        return new ScopedCall(scope, call, ScopedCall.Reference.LATEST);
    }

    /** Moves in the catalog with each write, and between its filters. */
    private Session session() {
        Random random = trial.random();
        int count = count();
        String place = mix.get(PLACE);
        boolean inList = place.equals("history") || place.equals("messages");
        int bytes = bytes(Port.SESSIONS, count);
        JsonArray items = JsonArray.of(Stream.generate(() -> Message.user(text(inList ? Math.max(8, bytes / count) : 8))
                        .toJson())
                .limit(count)
                .toList());
        return SessionChange.apply(
                samples.session(id),
                SessionChange.named(samples.mark() + (mix.get(Payload.INGREDIENT) == Payload.ASCII ? "" : text(8))),
                SessionChange.updatedAt(random.nextInt(1_000)),
                SessionChange.field("pinned", Json.of(random.nextInt(4) == 0)),
                random.nextInt(5) == 0
                        ? SessionChange.without("workspaceId")
                        : SessionChange.inWorkspace(inner.get(random.nextInt(2))),
                random.nextBoolean() ? SessionChange.archived() : SessionChange.without("archivedAt"),
                SessionChange.field(inList ? place : "history", items),
                inList ? SessionChange.without("notes") : SessionChange.field(place, text(bytes)),
                SessionChange.fields(awkwardValues("extra")),
                SessionChange.fields(awkwardValues("turns")));
    }

    /** A field with a few of them, in an awkward record that is not small. Otherwise no field. */
    private JsonObject awkwardValues(String field) {
        if (mix.get(Payload.INGREDIENT) != Payload.AWKWARD
                || mix.get(Thresholds.SIZE).equals(Thresholds.SMALL)) {
            return JsonObject.EMPTY;
        }
        return JsonObject.EMPTY.with(
                field,
                JsonArray.of(Values.oneOfEachKind(trial.random())
                        .filter(trial.claims().limits()::admitsRecord)
                        .toList()));
    }

    private int count() {
        return Math.min(mix.get(Thresholds.COUNT), limit(trial, Port.EVENTS) / AROUND_AN_ITEM / 3);
    }

    private int bytes(Port port, int items) {
        return Math.min(mix.get(Thresholds.SIZE).bytes(), limit(trial, port) - AROUND_AN_ITEM * items);
    }

    private String text(int bytes) {
        return mix.get(Payload.INGREDIENT).text(bytes, trial.claims().limits(), trial.random());
    }
}
