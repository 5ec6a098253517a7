package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.archived;
import static dev.turnproof.tck.internal.store.call.SessionChange.field;
import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;
import static dev.turnproof.tck.internal.store.call.SessionChange.named;
import static dev.turnproof.tck.internal.store.call.SessionChange.pinned;
import static dev.turnproof.tck.internal.store.call.SessionChange.updatedAt;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.session.CatalogQuery;
import dev.turnproof.api.store.Port;
import dev.turnproof.tck.internal.explorer.ingredient.Texts;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.call.Samples;
import dev.turnproof.tck.internal.store.call.SessionChange;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.EditRoute;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A list shows each session as it is now, in the catalog order. */
public interface CatalogRules extends Contract {
    @Tag("catalog")
    @Rule(
            id = "CAT-01",
            text = "A list has an entry for each session, with its eight summary fields and its revision.",
            cause = "the entry leaves a field out, or has more than those")
    default void entriesMatchSessions(SessionProbe sessions) {
        sessions.checkList();
        sessions.create("plain");
        sessions.checkList();
        sessions.create(
                "full",
                pinned(),
                archived(),
                inWorkspace(sessions.probe().id("w")),
                updatedAt(7),
                field("lease", "held"));

        sessions.checkList();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-02",
            text = "A list shows every update at once, under every filter.",
            cause = "the catalog is written only on create, or an old index entry stays")
    default void listFollowsUpdates(SessionProbe sessions) {
        sessions.create("other", updatedAt(1));

        for (EditRoute route : EditRoute.values()) {
            var stored = sessions.create("s");
            for (SessionChange change : Edits.ofOneField(sessions.probe())) {
                stored = sessions.edit(route, stored, change);
                Edits.filters(sessions.probe(), 10).forEach(sessions::checkWalk);
            }
            stored = sessions.append(stored, pinned(), updatedAt(3));
            sessions.checkList();
            sessions.delete(stored);
        }
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-03",
            text = "A deleted session leaves every list at once, and one created under its id has only its own entry.",
            cause = "the delete misses an index")
    default void listFollowsDeletes(SessionProbe sessions) {
        sessions.create("other");
        var stored = sessions.create(
                "s", pinned(), archived(), inWorkspace(sessions.probe().id("w")));
        sessions.checkList();
        sessions.delete(stored);
        Edits.filters(sessions.probe(), 1).forEach(sessions::checkWalk);
        sessions.create("s", updatedAt(-1));

        Edits.filters(sessions.probe(), 1).forEach(sessions::checkWalk);
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-04",
            text = "The order is pinned first, then the newest update, then the id.",
            cause = "the order goes by creation or by write, or ties are left to chance")
    default void orderIsPinnedThenNewestThenId(SessionProbe sessions) {
        sessions.create("d", updatedAt(1), field("createdAt", Samples.time(9)));
        sessions.create("b", updatedAt(-5), pinned());
        sessions.create("f", updatedAt(2), archived());
        sessions.create("c", updatedAt(1));
        sessions.create("g", updatedAt(-4), pinned());
        sessions.create("a", updatedAt(-5), pinned());
        sessions.create("e", updatedAt(1));

        sessions.checkList();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-05",
            text = "Ids of one time are ordered by their UTF-8 bytes, within a page and across pages.",
            cause = "a locale's collation, or UTF-16 order, in the sort or in the cursor")
    default void tiesGoByUtf8Bytes(SessionProbe sessions) {
        String workspace = sessions.probe().id("w");
        Stream.of(
                        "b",
                        "B",
                        "a",
                        "Z",
                        "_",
                        "10",
                        "9",
                        "\u00e9",
                        "z",
                        "\uff5e",
                        "\ud83d\ude42",
                        "\ue000",
                        "a b",
                        "a-",
                        "a.",
                        "a/",
                        "a0",
                        "a!",
                        "ab")
                .forEach(id -> sessions.probe().unlessDeclined(() -> sessions.create(id, inWorkspace(workspace))));

        sessions.checkList();
        sessions.checkWalk(CatalogQuery.first(4));
        Edits.filters(sessions.probe(), 1).forEach(sessions::checkWalk);
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-06",
            text = "Entries, the order and cursors are exact for any time, to the millisecond.",
            cause = "the index or the cursor holds a coarser or narrower time than the session")
    default void orderHoldsForAnyTime(SessionProbe sessions) {
        Stream.concat(Edits.FINE_TIMES.stream(), Edits.FAR_TIMES.stream()).forEach(time -> {
            sessions.create(sessions.probe().samples().mark(), Edits.allTimes(time));
            sessions.create(sessions.probe().samples().mark(), Edits.allTimes(time), pinned());
        });

        sessions.checkList();
        sessions.checkWalk(CatalogQuery.first(1));
        sessions.checkWalk(CatalogQuery.first(Limits.CATALOG_PAGE).withArchived(true));
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-07",
            text = "An entry's name and retention are exact.",
            cause = "the catalog has narrower columns than the body")
    default void entriesKeepAwkwardText(SessionProbe sessions) {
        Random random = sessions.probe().trial().random();
        Stream.concat(Texts.all().stream(), Stream.of(Texts.plain(300, random), Texts.plain(5_000, random)))
                .forEach(text -> sessions.probe()
                        .unlessDeclined(() -> sessions.create(
                                sessions.probe().samples().mark(), named(text), field("retention", text))));

        sessions.checkList();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-08",
            text = "The workspace and archived filters keep exactly the sessions that match, alone and together.",
            cause = "false is taken for no filter, or one filter replaces the other")
    default void filtersAreExact(SessionProbe sessions) {
        Edits.createMixed(sessions, 12);

        Edits.filters(sessions.probe(), Limits.CATALOG_PAGE).forEach(sessions::checkWalk);
        sessions.checkWalk(CatalogQuery.first(5).withWorkspace(sessions.probe().id("unused")));
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-09",
            text = "Any mix of writes and walks answers as the model of the contract does.",
            cause = "an index entry or a cursor does not follow one kind of change",
            phase = Phase.PROPERTY)
    default void catalogFollowsTheModel(StoreSequences sequences) {
        sequences.check(SequenceShape.of(Port.SESSIONS).in(1, 6));
    }
}
