package dev.turnproof.tck.internal.store.rules;

import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.probe.Neighbours;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Scopes are equal only if their bytes are. */
public interface ScopeNameRules extends Contract {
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
}
