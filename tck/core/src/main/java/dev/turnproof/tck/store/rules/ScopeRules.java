package dev.turnproof.tck.store.rules;

import static dev.turnproof.tck.store.call.Reply.NOT_FOUND;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.check.Undecided;
import dev.turnproof.tck.generate.NearIds;
import dev.turnproof.tck.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.store.probe.Neighbours;
import dev.turnproof.tck.store.probe.Probe;
import dev.turnproof.tck.store.probe.Records;
import dev.turnproof.tck.store.probe.Sessions;
import dev.turnproof.tck.store.story.Cast;
import dev.turnproof.tck.store.story.Stories;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Nothing crosses from one scope to another, however alike their names. */
public interface ScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-01",
            text = "A read does not find what another scope stored.",
            cause = "a query or a cache key without the scope")
    default void readsStayInScope(Probe probe) {
        Records.in(probe).write().check();

        Records.in(probe.inNewScope()).check();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-02",
            text = "A list shows only its own scope, under every filter and on every page.",
            cause = "the list, or one branch of its query, has no scope")
    default void listsStayInScope(Sessions sessions) {
        var other = new Sessions(sessions.probe().inNewScope());
        Edits.createMixed(other, 9);
        other.checkList();
        sessions.checkList();
        Edits.createMixed(sessions, 6);

        Edits.filters(sessions.probe(), 1).forEach(sessions::checkWalk);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-03",
            text = "Another scope's session cannot be updated or deleted, and answers as a missing one.",
            cause = "the write, or the lookup that explains its refusal, has no scope")
    default void writesStayInScope(Sessions sessions) {
        long revision = sessions.create("s").revision();
        var other = new Sessions(sessions.probe().inNewScope());
        for (long expected : List.of(revision, revision + 1)) {
            other.tryUpdate(other.sample("s"), expected).is(NOT_FOUND);
            other.tryAppend(other.sample("s"), expected).is(NOT_FOUND);
            other.tryDelete("s", expected).is(NOT_FOUND);
        }

        sessions.checkRead("s");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-04",
            text = "Two scopes can use the same ids, and each changes only its own records.",
            cause = "ids are unique across scopes, or an update has no scope")
    default void sameIdsInTwoScopes(Probe probe) {
        var mine = Records.in(probe).write();
        var theirs = Records.in(probe.inNewScope()).write();
        theirs.change();
        probe.checkEverything();
        mine.change();

        probe.checkEverything();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-05",
            text = "A delete or purge removes only its own scope's records, also at equal revisions.",
            cause = "the delete has no scope, and the revision usually hides that")
    default void removalsStayInScope(Probe probe) {
        var mine = Records.in(probe).write();
        Records.in(probe.inNewScope()).remove();
        Records.in(probe.inNewScope()).write().remove();
        mine.check();

        probe.checkEverything();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-06",
            text = "Scope, session, run and artifact ids do not run together.",
            cause = "a key joins its parts with a character that a part may hold",
            phase = Phase.EDGE)
    default void partsOfAKeyStayApart(Neighbours neighbours) {
        Probe probe = neighbours.probe();
        if (probe.limits().uuidIds()) {
            throw Undecided.notApplicable("such ids are outside the declared limits");
        }
        for (String joint : NearIds.SEPARATORS.subList(
                0, probe.trial().effort().pick(3, NearIds.SEPARATORS.size(), NearIds.SEPARATORS.size()))) {
            String scope = neighbours.uniqueName();
            probe.afresh(fresh -> new Neighbours(fresh)
                    .checkApart(List.of(
                            new Records(
                                    fresh.in(new Scope(scope)),
                                    "a" + joint + "b",
                                    "c" + joint + "d",
                                    "c" + joint + "d"),
                            new Records(fresh.in(new Scope(scope)), "a" + joint + "b" + joint + "c", "d", "d"),
                            new Records(
                                    fresh.in(new Scope(scope + joint + "a")),
                                    "b",
                                    "c" + joint + "d",
                                    "c" + joint + "d"))));
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-07",
            text = "Scopes that differ only in letter case are separate.",
            cause = "a case-insensitive collation or file system",
            phase = Phase.EDGE)
    default void scopesKeepCase(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.CASE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-08",
            text = "Scopes that differ only in spaces are separate.",
            cause = "trimming, or a collation that pads with spaces",
            phase = Phase.EDGE)
    default void scopesKeepSpaces(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.SPACES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-09",
            text = "Scopes that differ only in accents or Unicode form are separate.",
            cause = "normalisation, or an accent-insensitive collation",
            phase = Phase.EDGE)
    default void scopesKeepAccents(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.ACCENTS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-10",
            text = "Scopes that differ only in emoji or in a foreign script are separate.",
            cause = "a narrow character set, or a collation in which all emoji are equal",
            phase = Phase.EDGE)
    default void scopesKeepSymbols(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.SYMBOLS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-11",
            text = "Scopes that differ only in invisible characters are separate.",
            cause = "a collation that ignores them",
            phase = Phase.EDGE)
    default void scopesKeepInvisibles(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.INVISIBLE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-12",
            text = "A scope is separate from those that start or end with it.",
            cause = "a scan by key prefix, or a key that is split again",
            phase = Phase.EDGE)
    default void scopesAreNoPrefixes(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.PREFIXES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-13",
            text = "A scope is never a pattern.",
            cause = "LIKE, a glob or a regular expression without escaping",
            phase = Phase.EDGE)
    default void scopesAreNoPatterns(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.PATTERNS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-14",
            text = "Quotes and backslashes in a scope stay text.",
            cause = "the scope is spliced into a query",
            phase = Phase.EDGE)
    default void scopesKeepQuotes(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.QUOTES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-15",
            text = "A scope is never a path.",
            cause = "the scope is used as a file name, raw or cleaned",
            phase = Phase.EDGE)
    default void scopesAreNoPaths(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.PATHS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-16",
            text = "A scope is separate from its escaped or cleaned forms.",
            cause = "an encoding that two names can share",
            phase = Phase.EDGE)
    default void scopesAreNotCleaned(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.ENCODINGS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-17",
            text = "Scopes that look like numbers, keywords or the store's own names are only names.",
            cause = "a typed column, a plain JavaScript object as a map, or a name that the store reserves",
            phase = Phase.EDGE)
    default void scopesAreOnlyNames(Neighbours neighbours) {
        List.of(NearIds.NUMBERS, NearIds.KEYWORDS, NearIds.BOOKKEEPING)
                .forEach(kind -> neighbours.probe().afresh(fresh -> new Neighbours(fresh).checkScopes(kind)));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-18",
            text = "Scopes whose hashes collide are separate.",
            cause = "a short hash stands in for the scope",
            phase = Phase.EDGE)
    default void scopesAreNotHashes(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.HASHES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-19",
            text = "Scopes of the greatest length are kept whole.",
            cause = "a column or file name that is too short, at least after escaping",
            phase = Phase.EDGE)
    default void longScopesAreWhole(Neighbours neighbours) {
        neighbours.checkScopes(NearIds.longest(
                neighbours.uniqueName(), neighbours.probe().limits().idBytes()));
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-20",
            text = "Any sequence of calls on nearly equal scopes and ids answers as the model of the contract does.",
            cause = "one query or key treats names differently from the others",
            phase = Phase.PROPERTY)
    default void scopesFollowTheModel(Stories stories) {
        stories.check(Cast.ofAllPorts().in(2, 2).withNearIds());
    }
}
