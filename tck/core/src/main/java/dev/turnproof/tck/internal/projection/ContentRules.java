package dev.turnproof.tck.internal.projection;

import dev.turnproof.tck.internal.harness.junit.Contract;
import dev.turnproof.tck.projection.ViewField;
import dev.turnproof.tck.rule.Rule;
import org.junit.jupiter.api.Tag;

/** What a client shows when every event arrives once and in order. */
public interface ContentRules extends Contract {
    @Tag("replay")
    @Rule(
            id = "REPLAY-501",
            text = "A client shows each reply once, from its deltas or from its completed message.",
            cause = "message.completed is added to the deltas or ignored, or equal deltas are taken for repeats")
    default void textIsShownOnce(ProjectionProbe probe) {
        probe.showing(ViewField.TEXT).checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-502",
            text = "A client keeps text and tool arguments exactly as they arrived.",
            cause = "text is trimmed, normalised or parsed as JSON")
    default void textIsExact(ProjectionProbe probe) {
        probe.showing(ViewField.TEXT, ViewField.TOOL_CALLS).checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-503",
            text = "A client shows each tool call with its own status and result.",
            cause = "calls are matched by name or position, or every result counts as success")
    default void toolCallsKeepTheirOwnResults(ProjectionProbe probe) {
        probe.showing(ViewField.TOOL_CALLS).checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-504",
            text = "A client shows one citation for each key, and every gap, flag and artifact.",
            cause = "a list is keyed by the wrong field, or not at all")
    default void reportsAreKept(ProjectionProbe probe) {
        probe.showing(ViewField.CITATIONS, ViewField.KNOWLEDGE_GAPS, ViewField.RED_FLAGS, ViewField.ARTIFACTS)
                .checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-505",
            text = "A resumed run counts from 1 and carries on the same view.",
            cause = "a cursor without its run id, or a view that is cleared for every run")
    default void resumedRunCarriesOn(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-506",
            text = "A new turn starts from an empty view.",
            cause = "run.started leaves some of the last turn behind")
    default void newTurnStartsClean(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-507",
            text = "An unknown event type moves only the cursor, and unknown fields are ignored.",
            cause = "a strict parser, or an event that is dropped before its number is counted")
    default void unknownTypeMovesOnlyTheCursor(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-508",
            text = "Text that is no event changes neither the view nor the cursor.",
            cause = "JSON is cast and not checked, or the cursor moves before the payload is read")
    default void malformedEventChangesNothing(ProjectionProbe probe) {
        probe.checkExamples();
    }

    @Tag("replay")
    @Rule(
            id = "REPLAY-509",
            text = "A client orders events by number, whatever their times.",
            cause = "events are sorted or deduplicated by time, or numbers are compared as text")
    default void orderComesFromNumbers(ProjectionProbe probe) {
        probe.showing(ViewField.TEXT).checkExamples();
    }

    @Tag("scope")
    @Rule(
            id = "SCOPE-501",
            text = "A client keeps two sessions apart, even when their run and call ids are equal.",
            cause = "a cache or cursor is keyed without the session")
    default void sessionsStayApart(ProjectionProbe probe) {
        probe.checkExamples();
    }
}
