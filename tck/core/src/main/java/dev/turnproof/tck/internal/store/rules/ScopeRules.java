package dev.turnproof.tck.internal.store.rules;

import static dev.turnproof.tck.internal.store.call.StoreReply.NOT_FOUND;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.explorer.ingredient.NearIds;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.store.plans.SequenceShape;
import dev.turnproof.tck.internal.store.plans.StoreSequences;
import dev.turnproof.tck.internal.store.probe.Neighbours;
import dev.turnproof.tck.internal.store.probe.Records;
import dev.turnproof.tck.internal.store.probe.SessionProbe;
import dev.turnproof.tck.internal.store.probe.StoreProbe;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Nothing crosses from one scope to another, however alike their names. */
public interface ScopeRules extends Contract {
    @Tag("scope")
    @Rule(
            id = "SCOPE-01",
            text = "A read does not find what another scope stored.",
            cause = "a query or a cache key without the scope")
    default void readsStayInScope(StoreProbe probe) {
        Records.in(probe).write().check();

        Records.in(probe.inNewScope()).check();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-02",
            text = "A list shows only its own scope, under every filter and on every page.",
            cause = "the list, or one branch of its query, has no scope")
    default void listsStayInScope(SessionProbe sessions) {
        var other = new SessionProbe(sessions.probe().inNewScope());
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
    default void writesStayInScope(SessionProbe sessions) {
        long revision = sessions.create("s").revision();
        var other = new SessionProbe(sessions.probe().inNewScope());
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
    default void sameIdsInTwoScopes(StoreProbe probe) {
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
    default void removalsStayInScope(StoreProbe probe) {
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
        StoreProbe probe = neighbours.probe();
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
            id = "SCOPE-20",
            text = "Any sequence of calls on nearly equal scopes and ids answers as the model of the contract does.",
            cause = "one query or key treats names differently from the others",
            phase = Phase.PROPERTY)
    default void scopesFollowTheModel(StoreSequences sequences) {
        sequences.check(SequenceShape.ofAllPorts().in(2, 2).withNearIds());
    }
}
