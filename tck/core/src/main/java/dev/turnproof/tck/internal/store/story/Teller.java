package dev.turnproof.tck.internal.store.story;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionList;
import dev.turnproof.tck.internal.explorer.generate.Bytes;
import dev.turnproof.tck.internal.explorer.generate.NearIds;
import dev.turnproof.tck.internal.store.call.ArtifactCall;
import dev.turnproof.tck.internal.store.call.Call;
import dev.turnproof.tck.internal.store.call.EventCall;
import dev.turnproof.tck.internal.store.call.Reply;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.model.SessionState;
import dev.turnproof.tck.internal.store.probe.Change;
import dev.turnproof.tck.internal.store.probe.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Turns the intents of one story into calls, by what the model holds at that step. Most are valid, and some nearly. */
final class Teller {
    private final Probe probe;
    private final Cast cast;
    private final List<String> scopes;
    private final List<String> ids;
    private final Map<Scope, CatalogQuery> nextPages = new HashMap<>();
    private SplittableRandom detail = new SplittableRandom(0);

    Teller(Probe probe, Cast cast, int naming) {
        this.probe = probe;
        this.cast = cast;
        NearIds kind = List.of(NearIds.values()).get(naming % NearIds.values().length);
        String unique = probe.trial().subject().uniqueName();
        this.scopes = names(kind.around(unique), unique, cast.scopes(), naming);
        this.ids = names(kind.around("id"), "id", Math.max(4, cast.sessions()), naming);
    }

    private List<String> names(List<String> near, String base, int count, int naming) {
        var names = new ArrayList<String>();
        if (cast.nearIds()) {
            near.stream().filter(probe.limits()::admitsId).forEach(names::add);
            Collections.shuffle(names, new Random(naming));
        }
        IntStream.range(0, count).forEach(i -> names.add(probe.id(i == 0 && names.isEmpty() ? base : base + "x" + i)));
        return names.subList(0, count);
    }

    void tell(Intent intent) {
        detail = new SplittableRandom(intent.detail());
        Probe actor = probe.in(new Scope(scopes.get(intent.place() % scopes.size())))
                .via(cast.instances().get(intent.instance()));
        switch (intent.kind()) {
            case RESTART -> actor.restart();
            case KILL -> actor.kill();
            default -> {
                Call call = call(intent.kind(), actor.scope(), ids.get(intent.place() / scopes.size()));
                actor.unlessDeclined(() -> keepCursor(actor.scope(), call, actor.play(call)));
            }
        }
    }

    private Call call(Intent.Kind kind, Scope scope, String id) {
        SessionState held = probe.model().session(scope, id);
        String inner = ids.get(detail.nextInt(kind == Intent.Kind.PUT || kind == Intent.Kind.READ_ARTIFACT ? 4 : 2));
        long lastSeq = probe.model().logs(scope, id).log(inner).lastSeq();
        return switch (kind) {
            case CREATE -> new SessionCall.Create(session(id));
            case UPDATE -> new SessionCall.Update(edited(held, id), mostly(held.revision(), 0));
            case APPEND -> new SessionCall.Append(addition(id), mostly(held.revision(), 0));
            case DELETE -> new SessionCall.Delete(id, mostly(held.revision(), 0));
            case READ -> new SessionCall.Read(id, oneIn(4));
            case LIST -> new SessionCall.Listing(query());
            case NEXT_PAGE -> new SessionCall.Listing(nextPages.getOrDefault(scope, query()));
            case APPEND_EVENTS ->
                new EventCall.Append(
                        id, inner, probe.samples().batch(mostly(lastSeq + 1, 1), 1 + detail.nextInt(5), oneIn(7)));
            case READ_EVENTS ->
                oneIn(2)
                        ? new EventCall.Read(id, inner)
                        : new EventCall.Read(id, inner, detail.nextLong(lastSeq + 2), 1 + detail.nextInt(6));
            case PURGE_EVENTS -> new EventCall.Purge(id);
            case PUT ->
                new ArtifactCall.Put(
                        id,
                        probe.samples()
                                .artifact(inner, Bytes.random(detail.nextInt(8), new Random(detail.nextLong()))));
            case READ_ARTIFACT -> new ArtifactCall.Read(id, inner);
            case LIST_ARTIFACTS -> new ArtifactCall.Listing(id);
            case PURGE_ARTIFACTS -> new ArtifactCall.Purge(id);
            case RESTART, KILL -> throw new IllegalArgumentException(kind + " is no call");
        };
    }

    private void keepCursor(Scope scope, Call call, Reply reply) {
        if (call instanceof SessionCall.Listing listing && reply instanceof Reply.Page listed) {
            String cursor = listed.page().nextCursor();
            nextPages.compute(
                    scope, (key, old) -> cursor == null ? null : listing.query().withCursor(cursor));
        }
    }

    private Session session(String id) {
        var changes = new ArrayList<Change>();
        IntStream.range(0, 3).forEach(i -> changes.add(change()));
        return Change.apply(probe.samples().session(id), changes.toArray(Change[]::new));
    }

    private Session addition(String id) {
        JsonObject json = session(id).json();
        for (SessionList list : SessionList.values()) {
            json = json.has(list.field()) ? json : json.with(list.field(), JsonArray.EMPTY);
        }
        return Session.of(json);
    }

    /** Often differs in one field alone, which a store that writes only differences may overlook. */
    private Session edited(SessionState held, String id) {
        return held.stored()
                .filter(stored -> oneIn(2))
                .map(stored -> Change.apply(stored.session(), change()))
                .orElseGet(() -> session(id));
    }

    private Change change() {
        String list = List.of(SessionList.values()).get(detail.nextInt(3)).field();
        return switch (detail.nextInt(12)) {
            case 0 -> session -> session.with("pinned", !session.bool("pinned"));
            case 1 -> Change.archived();
            case 2 -> Change.without("archivedAt");
            case 3, 4 -> Change.inWorkspace(ids.get(detail.nextInt(2)));
            case 5 -> Change.without("workspaceId");
            case 6 -> Change.field(list, JsonArray.EMPTY);
            case 7 -> Change.without(list);
            case 8 -> Change.named(probe.samples().mark());
            default -> Change.updatedAt(detail.nextInt(3));
        };
    }

    private CatalogQuery query() {
        return new CatalogQuery(
                1 + detail.nextInt(3),
                null,
                oneIn(4) ? ids.get(detail.nextInt(2)) : null,
                oneIn(3) ? Boolean.valueOf(oneIn(2)) : null);
    }

    private long mostly(long right, long least) {
        return oneIn(5) ? Math.max(least, right + detail.nextInt(-2, 3)) : right;
    }

    private boolean oneIn(int chances) {
        return detail.nextInt(chances) == 0;
    }
}
