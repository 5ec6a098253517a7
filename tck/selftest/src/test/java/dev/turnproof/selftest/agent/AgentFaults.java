package dev.turnproof.selftest.agent;

import dev.turnproof.selftest.agent.Front.Flaw;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;

/** Servers that break what AG-UI or A2A says, over a sound runtime. */
public final class AgentFaults {
    private AgentFaults() {}

    public static List<Fault> all() {
        return List.of(
                agUi("RUN_FINISHED is sent in a finally block", Flaw.ALWAYS_FINISHES)
                        .caughtBy("TERM-451", "RUN_FINISHED, then RUN_FINISHED"),
                agUi("a new run drops the open interrupt", Flaw.IGNORES_OPEN_INTERRUPTS)
                        .caughtBy("REV-451", "RUN_FINISHED instead of RUN_ERROR"),
                agUi("every approving resume runs the tool", Flaw.TRUSTS_EVERY_RESUME)
                        .caughtBy("REPLAY-451", "ran 2 times"),
                agUi("an interrupt is found by its id alone", Flaw.RESUMES_BY_ID_ALONE)
                        .caughtBy("SCOPE-451", "ran 1 time, not 0"),
                a2a("artifacts are streamed and not stored", Flaw.STORES_NO_ARTIFACT)
                        .caughtBy("TERM-471", "GetTask gives TASK_STATE_COMPLETED with the artifacts []"),
                a2a("a completed task takes another message", Flaw.REOPENS_ENDED_TASKS)
                        .caughtBy("REV-471", "was accepted"),
                a2a("a subscription starts without the task", Flaw.SUBSCRIBES_WITHOUT_SNAPSHOT)
                        .caughtBy("REPLAY-471", "did not begin with the task"),
                a2a("tasks are kept in memory", Flaw.FORGETS_TASKS)
                        .caughtBy("DUR-471", "refused a valid call: get the task"),
                a2a("a task is found by its id alone", Flaw.SHARES_TASKS)
                        .caughtBy("SCOPE-471", "given the owner's task"));
    }

    private static Fault agUi(String defect, Flaw flaw) {
        return Fault.of(defect, () -> new AgUiFront(Front.soundRuntime(), flaw).fixture());
    }

    private static Fault a2a(String defect, Flaw flaw) {
        return Fault.of(defect, () -> new A2aFront(Front.soundRuntime(), flaw).fixture());
    }
}
