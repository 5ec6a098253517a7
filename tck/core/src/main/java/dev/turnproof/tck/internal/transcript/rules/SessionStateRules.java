package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.state.SharedValues;
import dev.turnproof.tck.internal.transcript.state.StateChanges;
import dev.turnproof.tck.internal.transcript.state.StateCrashes;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import org.junit.jupiter.api.Tag;

/** The state of a framework's sessions, and the prefixes that say who shares a value. */
public interface SessionStateRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-370",
            since = 2,
            text = "A session's state is its first state with every change applied, less the names under temp:.",
            cause =
                    "a change that replaces the state or is merged too deeply, a removal that is stored as a value, or state that outlives its session")
    default void stateFollowsItsChanges(StateChanges changes) {
        changes.cross(true, "", "temp:");
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-327",
            since = 2,
            text =
                    "State under user: is shared by the sessions of one user of one app, and state under app: by those of one app.",
            cause = "shared state whose key lacks the user or the app")
    default void prefixesSayWhoShares(StateChanges changes) {
        changes.cross(false, "user:", "app:");
    }

    @Tag("history")
    @Rule(
            id = "HIST-371",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.EDGE,
            text = "A shared value that one session removes is gone from all of them.",
            cause = "shared state that is copied into each session")
    default void sharedStateCanBeRemoved(StateChanges changes) {
        changes.cross(true, "user:", "app:");
    }

    @Tag("history")
    @Rule(
            id = "HIST-372",
            since = 2,
            phase = Phase.EDGE,
            text =
                    "A state keeps any value under any name, from every kind of message, and is whole in a read of the last messages.",
            cause =
                    "a prefix that is matched or stripped loosely, a value that is taken for a removal, or a state that is rebuilt from the events of a read")
    default void anyStateIsKept(StateChanges changes) {
        changes.keepAnyValues();
        changes.applyFromAnyMessage();
    }

    @Tag("history")
    @Rule(
            id = "HIST-373",
            since = 2,
            text =
                    "The session that a create returns, and the one that an append was given, show the state as it then is.",
            cause = "a write that reaches the database only, or shared values that only a read adds")
    default void callersSessionShowsItsState(StateChanges changes) {
        changes.showInTheCallersSession();
    }

    @Tag("history")
    @Rule(
            id = "HIST-374",
            since = 2,
            text = "A partial event changes no state.",
            cause = "a change that is applied before the mark is looked at")
    default void partialEventChangesNoState(StateChanges changes) {
        changes.ignorePartialEvents();
    }

    @Tag("history")
    @Rule(
            id = "HIST-375",
            since = 2,
            level = Level.SHOULD,
            phase = Phase.EDGE,
            text = "A session's first state is shared as its prefixes say.",
            cause = "a create that stores the whole map with the session")
    default void firstStateIsShared(StateChanges changes) {
        changes.shareTheFirstState();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-328",
            since = 2,
            phase = Phase.EDGE,
            text = "Apps and users whose names are nearly the same share no state.",
            cause = "a key of shared state that is folded, matched as a pattern, or joined with a separator")
    default void nearOwnersShareNothing(SharedValues values) {
        values.stayWithTheirOwner();
    }

    @Tag("revision")
    @Rule(
            id = "REV-311",
            since = 2,
            text = "An append to one session does not undo what another has since done to their shared state.",
            cause = "shared values that are written back from the caller's copy")
    default void olderCopyUndoesNoSharedValue(SharedValues values) {
        values.outliveAnOlderCopy();
    }

    @Tag("revision")
    @Rule(
            id = "REV-327",
            since = 2,
            phase = Phase.RACE,
            text = "Shared values that different sessions set at the same time are each kept, or refused.",
            cause = "shared state that is read, changed and written back under the lock of one session")
    default void simultaneousSharedValuesAreKept(SharedValues values) {
        values.race();
    }

    @Checks(Guarantee.NO_STALE_WRITES)
    @Tag("revision")
    @Rule(
            id = "REV-312",
            since = 2,
            text =
                    "When two turns each load a session and change its state, both changes are kept or the second is refused.",
            cause = "an append that stores the whole state of the caller's copy")
    default void staleCopyErasesNoValue(StateChanges changes) {
        changes.keepChangesOfTwoCopies();
    }

    @Tag("durability")
    @Rule(
            id = "DUR-311",
            since = 2,
            phase = Phase.KILL,
            text =
                    "After a kill, a session has a message and its change of state, or neither, and shared state is whole.",
            cause =
                    "a message and its change that are two writes, or a file of shared state that is overwritten in place")
    default void killLeavesWholeChanges(StateCrashes crashes) {
        crashes.killDuringChanges();
    }
}
