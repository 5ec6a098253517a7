package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.call.Demand;
import dev.turnproof.tck.internal.transcript.call.TranscriptCall;
import dev.turnproof.tck.internal.transcript.probe.NearKeys;
import dev.turnproof.tck.internal.transcript.probe.TranscriptProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Ability;
import dev.turnproof.tck.transcript.Action;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import dev.turnproof.tck.transcript.Key;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Scopes keep to themselves, and lists are right. */
public interface TranscriptScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-320",
            text = "Another scope cannot read a transcript.",
            cause = "a read that lacks a part of the scope")
    default void readsAreScoped(TranscriptProbe store) {
        store.requireThat(store.traits().scopeGuardsAccess(), "a read within a scope");
        for (Key foreign : store.inOtherScopes(store.start(1))) {
            store.send(TranscriptCall.of(Action.LOAD, foreign).refusable());
            if (store.has(Ability.LATEST)) {
                store.send(TranscriptCall.of(Action.LATEST, foreign).with(1).refusable());
            }
            if (store.has(Ability.PAGES)) {
                store.send(TranscriptCall.of(Action.PAGES, foreign).with(1).refusable());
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
        store.inOtherScopes(store.start(1))
                .forEach(foreign ->
                        store.send(TranscriptCall.of(Action.DELETE, foreign).refusable()));
    }

    @Checks(Guarantee.OWNERSHIP)
    @Tag("scope")
    @Rule(
            id = "SCOPE-322",
            text = "A scope that uses another's id gets a transcript of its own, or a refusal.",
            cause = "an upsert on the id alone, or an owner check that drops the write without saying so")
    default void idGivesNoAccess(TranscriptProbe store) {
        store.inEveryWay((fresh, way) -> fresh.inOtherScopes(fresh.start(1))
                .forEach(foreign -> fresh.write(way, foreign, fresh.samples().next(1), Demand.REFUSABLE)));
    }

    @Tag("scope")
    @Rule(id = "SCOPE-323", text = "A list shows only its own scope.", cause = "a list that lacks a part of the scope")
    default void listsAreScoped(TranscriptProbe store) {
        store.require(Ability.LIST);
        store.inOtherScopes(store.start(1)).forEach(foreign -> store.send(Action.LIST, foreign));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-324",
            text = "Scopes that differ only in letter case, spaces or accents are separate.",
            cause = "a collation that takes them for equal")
    default void scopesAreExact(NearKeys store) {
        store.scopesAreApart(NearIds.CASE, NearIds.SPACES, NearIds.ACCENTS, NearIds.SYMBOLS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-325",
            text = "A scope is not a prefix, a pattern or a path.",
            cause = "a scope that goes into LIKE, a prefix scan or a file name")
    default void scopesAreNotInterpreted(NearKeys store) {
        store.scopesAreApart(NearIds.PREFIXES, NearIds.PATTERNS, NearIds.PATHS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-326",
            text = "Where one part of a key ends and the next begins makes a difference.",
            cause = "parts that are joined with a separator which a part may contain")
    default void partsAreNotJoined(NearKeys store) {
        store.partsAreNotJoined();
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-301",
            text = "A list shows each written transcript once, and none that was deleted or only read.",
            cause = "one row for each message, or an index that a delete or a read gets wrong")
    default void listIsCurrent(TranscriptProbe store) {
        store.require(Ability.LIST);
        Key kept = store.start(2);
        Key deleted = store.start(1);
        store.send(Action.LIST, kept);
        store.delete(deleted);
        store.load(store.newKey());
        store.send(Action.LIST, kept);
    }

    @Tag("catalog")
    @Rule(
            id = "CAT-302",
            text = "A long list is complete.",
            cause = "a default limit on a query, or a page that is taken for all",
            phase = Phase.VOLUME)
    default void longListIsComplete(TranscriptProbe store) {
        store.require(Ability.LIST);
        IntStream.range(0, store.trial().effort().pick(30, 120, 1_100)).forEach(i -> store.start(1));
        store.send(Action.LIST, store.newKey());
    }
}
