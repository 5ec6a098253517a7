package dev.turnproof.selftest.runtime;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.selftest.runtime.agent.Defect;
import dev.turnproof.selftest.runtime.agent.Habit;
import dev.turnproof.selftest.runtime.agent.SmallAgents;
import java.util.List;
import java.util.regex.Pattern;

/** Defects of a runtime with a design of its own, most of which show only where two things meet. */
final class ConversationFaults {
    static final List<Fault> ALL = List.of(
            fault("every turn but the first fails before the model is called", Defect.NEVER_CALLS_THE_MODEL_AGAIN)
                    .caughtBy("TERM-103", "the model was never called")
                    .caughtBy("TERM-104", "the model was never called")
                    .caughtBy("TERM-105", "the model was never called")
                    .caughtBy("TERM-106", "the model was never called")
                    .caughtBy("TERM-107", "the model was never called"),
            fault("an answer goes to whatever is waiting", Defect.ANSWERS_WHATEVER_WAITS)
                    .from("mastra-ai/mastra#19377")
                    .caughtBy("REV-180", "to the question before"),
            fault("after a restart an approval is found by its id alone", Defect.FINDS_QUESTIONS_BY_ID_AFTER_A_RESTART)
                    .caughtBy("SCOPE-180", "a stranger"),
            fault("a new prompt leaves the open call without a result", Defect.LEAVES_THE_OPEN_CALL)
                    .caughtBy("REV-180", "has no result"),
            Fault.of(
                            "recovery repeats an approved tool",
                            () -> SmallAgents.killableWith(Defect.RECOVERY_REPEATS_THE_TOOL))
                    .caughtBy("DUR-181", "runs a second time"),
            Fault.of(
                            "recovery stores a killed turn as failed, and writes no event of that",
                            () -> SmallAgents.killableWith(Defect.RECOVERY_WRITES_NO_ENDING))
                    .caughtBy("DUR-181", "never ends in its events"),
            fault("scopes are compared without their letter case", Defect.FOLDS_THE_CASE_OF_SCOPES)
                    .caughtBy("SCOPE-180", "differs only in letter case"),
            fault("scopes are compared without their punctuation", Defect.DROPS_THE_PUNCTUATION_OF_SCOPES)
                    .caughtBy("SCOPE-180", "differs only in punctuation"),
            fault("an answer is matched to its call by the tool's name", Defect.ANSWERS_THE_FIRST_QUESTION_AGAIN)
                    .caughtBy("HIST-180", "ask_user+ask_user"),
            fault("a resume reruns its step", Defect.RESUME_RERUNS_ITS_STEP)
                    .from("LibreChat-AI/agents#294")
                    .caughtBy("REV-180", "runs a second time"),
            fault("a cancel stops only the call under way", Defect.CANCEL_STOPS_ONLY_ONE_CALL)
                    .caughtBy("TERM-180", "starts after the cancel"),
            fault("a blank piece is dropped", Defect.DROPS_BLANK_PIECES)
                    .from("langchain4j/langchain4j#1218")
                    .caughtBy("HIST-180", Pattern.compile("Reply\\dto")),
            fault("one approval covers every transfer of its reply", Defect.ONE_APPROVAL_COVERS_THE_REPLY)
                    .caughtBy("REV-180", "without a valid approval"),
            fault(
                            "a retry adds to the text that broke off",
                            Defect.RETRY_KEEPS_THE_BROKEN_TEXT,
                            Habit.RETRIES_THE_MODEL)
                    .caughtBy("HIST-180", "a stream that breaks once"),
            fault("request ids are compared without their letter case", Defect.FOLDS_THE_CASE_OF_REQUEST_IDS)
                    .caughtBy("REV-180", "the request id is taken"),
            fault("a failed turn forgets its request id", Defect.FAILURE_FORGETS_THE_REQUEST_ID)
                    .caughtBy("REV-180", "runs a second time"),
            fault(
                            "a request id is checked only before the queue",
                            Defect.FORGETS_THE_REQUEST_ID_IN_THE_QUEUE,
                            Habit.QUEUES)
                    .caughtBy("REV-180", Pattern.compile("has run both|has already answered")),
            fault("a turn that comes from the queue holds no lock", Defect.QUEUED_TURN_HOLDS_NO_LOCK, Habit.QUEUES)
                    .caughtBy("REV-180", "lacks the turn"),
            fault("a refused prompt is saved", Defect.REFUSED_PROMPT_IS_SAVED).caughtBy("REV-180", "which was refused"),
            fault(
                            "the last summary goes into every session's system prompt",
                            Defect.SUMMARY_OUTLIVES_ITS_SESSION,
                            Habit.SUMMARISES)
                    .caughtBy("HIST-180", "belongs to another session"),
            fault("a long text comes back cut after a restart", Defect.CUTS_LONG_TEXT_ON_RESTART)
                    .caughtBy("DUR-180", "characters"),
            fault("only the first fifty turns are loaded", Defect.FORGETS_A_TURN_PAST_FIFTY)
                    .caughtBy("HIST-181", "lacks the turn"),
            fault("text before a call is in no event once the turn has waited", Defect.EVENTS_SKIP_AN_ANSWERED_STEP)
                    .caughtBy("REPLAY-180", "The text in the events"),
            fault("the step limit ends in success", Defect.STEP_LIMIT_SUCCEEDS)
                    .from("openonion/connectonion#1150")
                    .caughtBy("TERM-108", "last reply ends in the call of lookup"),
            fault("the window drops the prompt of a long turn", Defect.WINDOW_DROPS_THE_PROMPT)
                    .caughtBy("HIST-116", "called 4 times, not 5"),
            fault("a cancelled turn can still be approved", Defect.CANCELLED_TURN_CAN_BE_APPROVED)
                    .caughtBy("TERM-124", "but the stored outcomes say"));

    private ConversationFaults() {}

    private static Fault fault(String defect, Enum<?>... traits) {
        return Fault.of(defect, () -> SmallAgents.with(traits));
    }
}
