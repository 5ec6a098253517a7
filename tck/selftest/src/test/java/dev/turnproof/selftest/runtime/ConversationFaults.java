package dev.turnproof.selftest.runtime;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.selftest.runtime.agent.Defect;
import dev.turnproof.selftest.runtime.agent.SmallAgents;
import java.util.List;

/** Defects of a runtime with a design of its own, most of which show only where two things meet. */
final class ConversationFaults {
    static final List<Fault> ALL = List.of(
            fault("every turn but the first fails before the model is called", Defect.NEVER_CALLS_THE_MODEL_AGAIN)
                    .caughtBy("TERM-103", "the model was never called")
                    .caughtBy("TERM-104", "the model was never called")
                    .caughtBy("TERM-105", "the model was never called")
                    .caughtBy("TERM-106", "the model was never called")
                    .caughtBy("TERM-107", "the model was never called"),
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
