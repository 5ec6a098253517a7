package dev.turnproof.tck.internal.projection;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.projection.ViewField;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** How a client shows that a turn has ended, waits or goes on. */
public interface EndingRules extends Contract {
    @Tag("terminal")
    @Rule(
            id = "TERM-501",
            text = "A client shows each ending as what it is, and keeps the partial text.",
            cause = "every terminal event counts as success, or a failure clears the draft")
    default void endingIsShownAsItIs(ProjectionProbe probe) {
        probe.showing(ViewField.STATUS).checkExamples();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-502",
            text = "For a client, only a terminal event ends a turn.",
            cause = "message.completed, a failed step or stream.done is taken for the ending")
    default void onlyTerminalEventsEnd(ProjectionProbe probe) {
        probe.showing(ViewField.STATUS).checkExamples();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-503",
            text = "No later event reopens a finished run in a client, or changes its outcome.",
            cause = "the status is set without a look at the current one")
    default void finishedRunStaysFinished(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-504",
            text = "A client shows a parked run as waiting, until an answer or a cancel clears the question.",
            cause = "run.interrupted is taken for an ending, or only an answer clears the question")
    default void parkedRunWaits(ProjectionProbe probe) {
        probe.showing(ViewField.STATUS, ViewField.PENDING).checkExamples();
    }

    @Tag("terminal")
    @Rule(
            id = "TERM-505",
            text = "At every ending, a client stops following and fetches the session again.",
            cause = "recovery waits for a marker that a cancel or a failure never writes")
    default void everyEndingRefreshesTheSession(ProjectionProbe probe) {
        probe.declaringRequests().checkExamples();
    }
}
