package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Call;
import dev.turnproof.tck.internal.transcript.probe.Neighbours;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Entry;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Scopes keep to themselves, and lists are right. */
public interface ScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-320",
            text = "Another scope cannot read a transcript.",
            cause = "a read that lacks a part of the scope")
    default void readsAreScoped(TranscriptProbe store) {
        store.requireThat(store.traits().scopeGuardsAccess(), "a read within a scope");
        Key key = store.start(store.samples().next(1));

        for (Key foreign : store.inOtherScopes(key)) {
            store.expectNothing(Call.of(Action.LOAD, foreign));
            if (store.has(Ability.LATEST)) {
                store.expectNothing(Call.of(Action.LATEST, foreign).with(1));
            }
            if (store.has(Ability.PAGES)) {
                store.expectNothing(Call.of(Action.PAGES, foreign).with(1));
            }
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-321",
            text = "Another scope cannot delete a transcript.",
            cause = "a delete that lacks a part of the scope")
    default void deletesAreScoped(TranscriptProbe store) {
        store.requireThat(store.traits().scopeGuardsAccess(), "a delete within a scope");
        List<Entry> held = store.samples().next(1);
        Key key = store.start(held);

        for (Key foreign : store.inOtherScopes(key)) {
            store.attempt(Call.of(Action.DELETE, foreign));
            store.expect(key, held);
        }
    }

    @Checks(Guarantee.OWNERSHIP)
    @Tag("scope")
    @Rule(
            id = "SCOPE-322",
            text = "A scope that uses another's id gets a transcript of its own, or a refusal.",
            cause = "an upsert on the id alone, or an owner check that drops the write without saying so")
    default void idGivesNoAccess(TranscriptProbe store) {
        for (Action way : store.writes()) {
            store.newCase();
            List<Entry> mine = store.samples().next(1);
            Key key = store.start(mine);
            for (Key foreign : store.inOtherScopes(key)) {
                List<Entry> theirs = store.samples().next(1);
                if (store.tryStart(way, foreign, theirs)) {
                    store.expect(foreign, theirs);
                }
                store.expect(key, mine);
            }
        }
    }

    @Tag("scope")
    @Rule(id = "SCOPE-323", text = "A list shows only its own scope.", cause = "a list that lacks a part of the scope")
    default void listsAreScoped(TranscriptProbe store) {
        store.require(Ability.LIST);
        Key key = store.start(store.samples().next(1));

        store.inOtherScopes(key).forEach(foreign -> store.expectListed(foreign, List.of()));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-324",
            text = "Scopes that differ only in letter case, spaces or accents are separate.",
            cause = "a collation that takes them for equal")
    default void scopesAreExact(Neighbours store) {
        store.scopesAreApart(NearIds.CASE, NearIds.SPACES, NearIds.ACCENTS, NearIds.SYMBOLS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-325",
            text = "A scope is not a prefix, a pattern or a path.",
            cause = "a scope that goes into LIKE, a prefix scan or a file name")
    default void scopesAreNotInterpreted(Neighbours store) {
        store.scopesAreApart(NearIds.PREFIXES, NearIds.PATTERNS, NearIds.PATHS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-326",
            text = "Where one part of a key ends and the next begins makes a difference.",
            cause = "parts that are joined with a separator which a part may contain")
    default void partsAreNotJoined(Neighbours store) {
        store.partsAreNotJoined();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-301",
            text = "A list shows each written transcript once, and none that was deleted or only read.",
            cause = "one row for each message, or an index that a delete or a read gets wrong")
    default void listIsCurrent(TranscriptProbe store) {
        store.require(Ability.LIST);
        Key kept = store.start(store.samples().next(2));
        Key deleted = store.start(store.samples().next(1));
        store.expectListed(kept, List.of(kept, deleted));

        store.delete(deleted);
        store.load(store.newKey());

        store.expectListed(kept, List.of(kept));
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-302",
            text = "A long list is complete.",
            cause = "a default limit on a query, or a page that is taken for all",
            phase = Phase.VOLUME)
    default void longListIsComplete(TranscriptProbe store) {
        store.require(Ability.LIST);
        List<Key> keys = Stream.generate(() -> store.start(store.samples().next(1)))
                .limit(store.trial().effort().pick(30, 120, 1_100))
                .toList();
        store.newCase();
        store.note("write " + Show.count(keys.size(), "transcript"));

        store.expectListed(keys.get(0), keys);
    }
}
