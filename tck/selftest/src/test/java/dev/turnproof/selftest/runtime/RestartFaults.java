package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.memory.MemoryStore;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.TurnEnd;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runtimes that keep something only in one process. */
final class RestartFaults {
    static final List<Fault> ALL =
            List.of(memoryOnly(), eventsInMemory(), waitsInMemory(), policyInMemory(), runningForEver());

    private RestartFaults() {}

    private static Fault memoryOnly() {
        return fault("sessions are never flushed", () -> new SoundRuntime() {
                    @Override
                    Store storeFrom(Store given) {
                        return new MemoryStore();
                    }
                })
                .caughtBy("DUR-101", "there is no session")
                .caughtBy("DUR-105", "lacks the turn \"two\"")
                .caughtBy("DUR-190", "there is no session");
    }

    private static Fault eventsInMemory() {
        return fault("events are kept by the instance that made them", () -> new SoundRuntime() {
                    @Override
                    public List<Activity> events(Scope scope, String id, @Nullable String cursor) {
                        return owners.containsKey(id) ? super.events(scope, id, cursor) : List.of();
                    }
                })
                .caughtBy("DUR-102", "events has 0 items")
                .caughtBy("REPLAY-108", "No event has the turn id");
    }

    private static Fault waitsInMemory() {
        return fault("a waiting turn is looked for only in memory", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        if (!owners.containsKey(id)) {
                            throw new IllegalStateException("no paused run");
                        }
                        return super.answer(scope, id, questionId, answer);
                    }
                })
                .from("mastra-ai/mastra#20602")
                .caughtBy("DUR-103", "no paused run");
    }

    private static Fault policyInMemory() {
        return fault("a denial counts only while the approval rule is in memory", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        return super.answer(
                                scope,
                                id,
                                questionId,
                                answer.equals(Answer.DENY) && !owners.containsKey(id) ? Answer.APPROVE : answer);
                    }
                })
                .from("mastra-ai/mastra#20487")
                .caughtBy("DUR-190", "ran 1 time, not 0");
    }

    private static Fault runningForEver() {
        return fault("a run that is saved as running outlives its worker", () -> new SoundRuntime() {
                    @Override
                    EngineBuilder configure(EngineBuilder builder) {
                        return builder.leaseDuration(Duration.ofDays(3_650));
                    }
                })
                .from("bytedance/deer-flow#1087")
                // The first call to a child JVM also loads its HTTP client.
                .hanging(RuntimeFaults.BRIEF.multipliedBy(2))
                .caughtBy("DUR-106", "takes no new turn");
    }
}
