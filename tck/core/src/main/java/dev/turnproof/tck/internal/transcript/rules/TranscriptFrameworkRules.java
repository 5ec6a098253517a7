package dev.turnproof.tck.internal.transcript.rules;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.internal.transcript.probe.MessageTrips;
import dev.turnproof.tck.internal.transcript.state.StateChanges;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import dev.turnproof.tck.transcript.Checks;
import dev.turnproof.tck.transcript.Guarantee;
import org.junit.jupiter.api.Tag;

/** What a framework's messages and sessions hold beyond text and tool calls. */
public interface TranscriptFrameworkRules extends Contract {
    @Tag("history")
    @Rule(
            id = "HIST-347",
            since = 2,
            text =
                    "Every part and field of the framework's own messages comes back, alone and together with the others.",
            cause = "a schema or a converter that has room for some fields only")
    default void partsComeBack(MessageTrips store) {
        store.keepsEveryPart();
    }

    @Checks(Guarantee.METADATA)
    @Tag("history")
    @Rule(
            id = "HIST-348",
            since = 2,
            phase = Phase.EDGE,
            text = "Metadata comes back on every kind of message, whatever JSON it holds.",
            cause =
                    "metadata that is kept for replies only, or a mapper that drops empty values or reads keys as paths")
    default void anyMetadataComesBack(MessageTrips store) {
        store.keepsAnyMetadata();
    }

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
}
