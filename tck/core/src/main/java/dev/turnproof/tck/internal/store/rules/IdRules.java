package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.SessionChange.inWorkspace;

import dev.turnproof.api.id.Ids;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Step;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.probe.Neighbours;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Ids of sessions, runs, artifacts and workspaces are equal only if their bytes are. */
public interface IdRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-30",
            text = "Ids that differ only in letter case are separate.",
            cause = "a case-insensitive collation or file system",
            phase = Phase.EDGE)
    default void idsKeepCase(Neighbours neighbours) {
        neighbours.checkIds(NearIds.CASE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-31",
            text = "Ids that differ only in spaces are separate.",
            cause = "trimming, or a collation that pads with spaces",
            phase = Phase.EDGE)
    default void idsKeepSpaces(Neighbours neighbours) {
        neighbours.checkIds(NearIds.SPACES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-32",
            text = "Ids that differ only in accents or Unicode form are separate.",
            cause = "normalisation, or an accent-insensitive collation",
            phase = Phase.EDGE)
    default void idsKeepAccents(Neighbours neighbours) {
        neighbours.checkIds(NearIds.ACCENTS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-33",
            text = "Ids that differ only in emoji or in a foreign script are separate.",
            cause = "a narrow character set, or a collation in which all emoji are equal",
            phase = Phase.EDGE)
    default void idsKeepSymbols(Neighbours neighbours) {
        neighbours.checkIds(NearIds.SYMBOLS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-34",
            text = "Ids that differ only in invisible characters are separate.",
            cause = "a collation that ignores them",
            phase = Phase.EDGE)
    default void idsKeepInvisibles(Neighbours neighbours) {
        neighbours.checkIds(NearIds.INVISIBLE);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-35",
            text = "An id is separate from those that start or end with it.",
            cause = "a scan or purge by key prefix, or a key that is split again",
            phase = Phase.EDGE)
    default void idsAreNoPrefixes(Neighbours neighbours) {
        neighbours.checkIds(NearIds.PREFIXES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-36",
            text = "An id is never a pattern.",
            cause = "LIKE, a glob or a regular expression without escaping",
            phase = Phase.EDGE)
    default void idsAreNoPatterns(Neighbours neighbours) {
        neighbours.checkIds(NearIds.PATTERNS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-37",
            text = "Quotes and backslashes in an id stay text.",
            cause = "the id is spliced into a query",
            phase = Phase.EDGE)
    default void idsKeepQuotes(Neighbours neighbours) {
        neighbours.checkIds(NearIds.QUOTES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-38",
            text = "An id is never a path.",
            cause = "the id is used as a file name, raw or cleaned",
            phase = Phase.EDGE)
    default void idsAreNoPaths(Neighbours neighbours) {
        neighbours.checkIds(NearIds.PATHS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-39",
            text = "An id is separate from its escaped or cleaned forms.",
            cause = "an encoding that two ids can share",
            phase = Phase.EDGE)
    default void idsAreNotCleaned(Neighbours neighbours) {
        neighbours.checkIds(NearIds.ENCODINGS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-40",
            text = "Ids that look like numbers or UUIDs stay text.",
            cause = "a numeric or UUID column, or SQLite's type affinity",
            phase = Phase.EDGE)
    default void idsAreNoNumbers(Neighbours neighbours) {
        neighbours.checkIds(NearIds.NUMBERS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-41",
            text = "Ids such as null and __proto__ are only names.",
            cause = "a plain JavaScript object as a map, or a word that stands for no value",
            phase = Phase.EDGE)
    default void idsAreNoKeywords(Neighbours neighbours) {
        neighbours.checkIds(NearIds.KEYWORDS);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-42",
            text = "Ids do not collide with the store's own files and keys.",
            cause = "records share a namespace with an index, a lock or a temporary file",
            phase = Phase.EDGE)
    default void idsAreNotReserved(Neighbours neighbours) {
        neighbours.checkIds(NearIds.BOOKKEEPING);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-43",
            text = "Ids whose hashes collide are separate.",
            cause = "a short hash stands in for the id",
            phase = Phase.EDGE)
    default void idsAreNotHashes(Neighbours neighbours) {
        neighbours.checkIds(NearIds.HASHES);
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-44",
            text = "Ids of the greatest length are kept whole, also all at once.",
            cause = "a column, index key or file name that is too short, at least after escaping",
            phase = Phase.EDGE)
    default void longIdsAreWhole(Neighbours neighbours) {
        StoreProbe probe = neighbours.probe();
        neighbours.checkIds(NearIds.longest("id", probe.limits().idBytes()));
        if (probe.limits().idBytes() < Limits.ID_BYTES) {
            probe.afresh(fresh -> new Neighbours(fresh).checkIds(NearIds.longest("id", Limits.ID_BYTES)));
        }
        if (!probe.limits().uuidIds()) {
            List<String> ids =
                    NearIds.longest(neighbours.uniqueName(), probe.limits().idBytes());
            StoreProbe longest = probe.in(new Scope(ids.get(1)));
            neighbours.checkApart(List.of(
                    new Records(longest, ids.get(1), ids.get(1), ids.get(1)),
                    new Records(longest, ids.get(2), ids.get(1), ids.get(1))));
            new Records(longest, ids.get(1), ids.get(1), ids.get(1)).write(inWorkspace(ids.get(1)));
            new Records(longest, ids.get(1), ids.get(2), ids.get(2)).write().check();
            for (String id : NearIds.longestOnceEscaped(
                    neighbours.uniqueName(), probe.limits().idBytes())) {
                if (probe.limits().admitsId(id)) {
                    new Records(probe.in(new Scope(id)), id, id, id)
                            .write(inWorkspace(id))
                            .check();
                }
            }
        }
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-45",
            text = "No scope or id makes the store write outside its directory.",
            cause = "an id becomes part of a path unchecked",
            phase = Phase.VOLUME)
    default void nothingLeavesTheDirectory(Neighbours neighbours) throws IOException {
        StoreProbe probe = neighbours.probe();
        Subject subject = probe.trial().subject();
        Path surroundings = subject.workspace().surroundings();
        String name = neighbours.uniqueName();
        var ids = new ArrayList<>(List.of("../" + name, "../../" + name));
        if (subject.claims().has(Capability.PRIVATE_STORAGE)) {
            // A store that obeys these could remove what is not the kit's, so they are tried only where all of it is.
            ids.addAll(List.of("../../../" + name, surroundings.resolve(name).toString(), ".", ".."));
        }
        ids.removeIf(id -> !Ids.isLegal(id));
        ids.forEach(id -> new Records(probe, id, id, id).write().check());
        ids.stream()
                .filter(probe.limits()::admitsId)
                .forEach(id -> Records.in(probe.in(new Scope(id))).write().check());
        probe.checkEverything();

        try (Stream<Path> files = Files.walk(surroundings)) {
            Path storage = subject.storage().directory();
            Optional<Path> stray = files.filter(file -> file.toString().contains(name) && !file.startsWith(storage))
                    .findFirst();
            if (stray.isPresent()) {
                var step = new Step("", "write under scopes and ids such as " + Show.text(ids.get(0)), "done");
                String where = Show.text(storage.relativize(stray.get()).toString());
                throw new Violation(Evidence.of("Seen from its directory, the store made " + where + ".")
                        .withSteps(List.of(step)));
            }
        }
    }
}
