package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;
import static dev.turnproof.tck.internal.store.call.SessionChange.without;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.session.CatalogEntry;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionCall;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sessions, changes and queries that several rules use. */
final class Edits {
    /** The ids in a rule's order rise as these do, so a coarser time reverses them. */
    static final List<String> FINE_TIMES = List.of(
            "2027-01-02T03:04:05.000Z",
            "2027-01-02T03:04:05.001Z",
            "2027-01-02T03:04:05.002Z",
            "2027-01-02T03:04:05.057Z",
            "2027-01-02T03:04:05.100Z",
            "2027-01-02T03:04:05.678Z",
            "2027-12-31T23:59:59.999Z");

    /** Around the ends of common time types, a leap day, and hours that daylight saving skips or repeats. */
    static final List<String> FAR_TIMES = List.of(
            "2999-01-01T00:00:00.000Z",
            "1970-01-01T00:00:00.000Z",
            "1969-12-31T23:59:59.000Z",
            "1500-03-01T00:00:00.000Z",
            "1900-01-01T00:00:00.000Z",
            "2001-09-09T01:46:39.000Z",
            "2038-01-19T03:14:08.000Z",
            "2107-01-01T00:00:00.000Z",
            "9999-12-31T23:59:59.000Z",
            "2028-02-29T12:00:00.000Z",
            "2027-03-14T02:30:00.000Z",
            "2027-03-28T02:30:00.000Z",
            "2027-11-07T05:30:00.000Z",
            "2027-11-07T06:30:00.000Z",
            "1969-12-31T23:59:59.123Z",
            "9999-12-31T23:59:59.999Z");

    static final List<String> RETENTIONS = List.of(
            "reusable", "one_off", "one-off", "oneOff", "ephemeral", "temporary", "deleted", "30d", "Something New");

    private Edits() {}

    static SessionChange allTimes(String time) {
        return session ->
                session.with("createdAt", time).with("updatedAt", time).with("archivedAt", time);
    }

    /** Sets, changes and clears each field, one at a time. */
    static List<SessionChange> ofOneField(StoreProbe probe) {
        return List.of(
                named("renamed"),
                named("RENAMED"),
                named(""),
                pinned(),
                updatedAt(5),
                archived(),
                field("archivedAt", Samples.time(9)),
                inWorkspace(probe.id("w")),
                field("retention", "one_off"),
                field("retention", ""),
                field("createdAt", Samples.time(-9)),
                updatedAt(-5),
                inWorkspace(probe.id("v")),
                without("archivedAt"),
                field("pinned", Json.of(false)),
                without("workspaceId"),
                field("lease", Json.of(1)),
                field("lease", Json.of(true)),
                field("lease", JsonLiteral.NULL),
                without("lease"),
                field("history", JsonArray.EMPTY));
    }

    /** No filter, each alone, and both together. */
    static List<CatalogQuery> filters(StoreProbe probe, int limit) {
        CatalogQuery all = CatalogQuery.first(limit);
        CatalogQuery inWorkspace = all.withWorkspace(probe.id("w"));
        return List.of(
                all,
                all.withArchived(true),
                all.withArchived(false),
                inWorkspace,
                inWorkspace.withArchived(true),
                inWorkspace.withArchived(false),
                all.withWorkspace(probe.id("v")));
    }

    /** Sessions with ties in time and every mix of pinned, archived and workspace, created out of order. */
    static void createMixed(SessionProbe sessions, int count) {
        for (int i = 0; i < count; i++) {
            var changes = new ArrayList<>(List.of(updatedAt(i * 3 % 4)));
            if (i % 5 < 2) {
                changes.add(pinned());
            }
            if (i % 2 == 1) {
                changes.add(archived());
            }
            if (i % 3 < 2) {
                changes.add(inWorkspace(sessions.probe().id(i % 3 == 0 ? "w" : "v")));
            }
            sessions.create("s" + (char) ('a' + i * 7 % 26), changes.toArray(SessionChange[]::new));
        }
    }

    /**
     * Deletes nearly all sessions in three patterns, lists after each, and lets the catalog grow again. The list comes
     * before the survivors are touched, since a store may mend its index when a write finds an entry missing.
     */
    static void thinOut(SessionProbe sessions) {
        StoreProbe probe = sessions.probe();
        List<CatalogEntry> all = probe.held().catalog(probe.scope());
        int half = all.size() / 2;
        int left = all.size();
        for (IntStream places : List.of(
                IntStream.iterate(all.size() - 1, i -> i >= half, i -> i - 1).filter(i -> i % 8 != 0),
                IntStream.range(1, half),
                IntStream.range(half, all.size() - 16).filter(i -> i % 8 == 0))) {
            for (CatalogEntry entry : places.mapToObj(all::get).toList()) {
                probe.play(new SessionCall.Delete(entry.id(), entry.revision()));
                // Somewhere among the last few, an index folds into a single page.
                if (--left < 30 && probe.limits().listLag().isZero()) {
                    sessions.checkList();
                }
            }
            sessions.checkList();
        }
        IntStream.range(0, 40).forEach(i -> sessions.create("again" + i, updatedAt(-i)));
        // The oldest tombstones are the first that a store drops.
        Sizes.restartIfDurable(probe);
        all.subList(all.size() - 2, all.size())
                .forEach(entry -> probe.play(new SessionCall.Create(Samples.session(entry.id(), "again"))));
        sessions.checkList();
    }

    /** A cursor may hold the scope, the workspace and an id, each of them escaped. */
    static void walkWithLongestNames(StoreProbe probe) {
        if (probe.limits().uuidIds()) {
            return;
        }
        String base = probe.trial().subject().uniqueName();
        for (String name : NearIds.longestOnceEscaped(base, probe.limits().idBytes())) {
            if (probe.limits().admitsId(name)) {
                var sessions = new SessionProbe(probe.in(new Scope(name)));
                sessions.create(name, inWorkspace(name), archived(), updatedAt(1));
                sessions.create("s", inWorkspace(name), archived(), updatedAt(0));
                sessions.checkWalk(CatalogQuery.first(1).withWorkspace(name).withArchived(true));
            }
        }
    }

    static void createEach(SessionProbe sessions, List<String> ids) {
        ids.forEach(id -> sessions.probe().unlessDeclined(() -> sessions.create(id)));
    }
}
