package dev.turnproof.tck.internal.projection;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** What a client shows when events arrive twice, late, early or not at all. */
public interface DeliveryRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-511",
            text = "An event that arrives twice in a row counts once.",
            cause = "the cursor is not checked for every event type, or is off by one")
    default void repeatChangesNothing(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-512",
            text = "A replay that overlaps what a client has seen adds only what is new.",
            cause = "only the last event is remembered, or run.started clears the view again")
    default void replayChangesNothing(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-513",
            text = "A client applies no event until all before it have arrived.",
            cause = "any number above the cursor is accepted")
    default void gapIsNotSkipped(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-514",
            text = "A late event of an earlier run or turn changes nothing.",
            cause = "one cursor, which starts again whenever the run id changes")
    default void lateEventOfAnEarlierRunChangesNothing(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-515",
            text = "A resumed run's events wait for the rest of the run before it.",
            cause = "runs are applied in the order in which they arrive")
    default void nextRunWaitsItsTurn(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-516",
            text = "At a gap, a client asks to read from its cursor.",
            cause = "an early event is dropped in silence, or the read starts after it")
    default void gapIsReadAgain(ProjectionProbe probe) {
        probe.declaringRequests().checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-517",
            text = "At run.continued, a client asks to read the next run.",
            cause = "every terminal event is taken for the end of the turn")
    default void continuedRunIsFollowed(ProjectionProbe probe) {
        probe.declaringRequests().checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-518",
            text = "No event, live or replayed, makes a client send a command or run a tool.",
            cause = "a side effect inside the reducer")
    default void eventsCauseNoCommand(ProjectionProbe probe) {
        probe.declaringRequests().refusingCommands().checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-520",
            text = "Any delivery of all events, with repeats, overlaps and losses made good, gives one view.",
            cause = "the view depends on the order of arrival",
            phase = Phase.PROPERTY)
    default void anyDeliveryGivesOneView(ProjectionProbe probe) {
        probe.checkAnyDelivery();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-521",
            text = "Whichever events are lost, the reads that a client asks for bring it to the whole view.",
            cause = "a gap is reported only once, or only within the current run",
            phase = Phase.PROPERTY)
    default void ownReadsMakeGoodEveryLoss(ProjectionProbe probe) {
        probe.declaringRequests().checkRecovery();
    }
}
