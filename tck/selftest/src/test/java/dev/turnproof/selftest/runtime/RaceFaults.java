package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Answer;
import dev.turnproof.engine.NewSession;
import dev.turnproof.engine.error.EngineException;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Runtimes that go wrong when commands overlap or repeat. */
final class RaceFaults {
    static final List<Fault> ALL = List.of(
            noClaim(),
            localLock(),
            cachedHistory(),
            unclaimedApproval(),
            ignoresRequestIds(),
            deduplicatesByText(),
            upsert());

    private RaceFaults() {}

    private static Fault noClaim() {
        return fault("two submits in one process both call the model", Unclaimed::new)
                .from("langchain4j/langchain4j#1966", "Heddle")
                .caughtBy("REV-101", "lacks the turn")
                .caughtBy("REV-104", "lacks the turn")
                .dependingOnTiming();
    }

    private static Fault localLock() {
        return fault("the session's lock lives in one process", () -> new Unclaimed() {
                    @Override
                    public synchronized TurnEnd send(
                            Scope scope, String id, String prompt, @Nullable String requestId) {
                        return super.send(scope, id, prompt, requestId);
                    }
                })
                .caughtBy("REV-102", "lacks the turn")
                .dependingOnTiming();
    }

    private static Fault cachedHistory() {
        return fault("each instance caches the history", () -> new SoundRuntime() {
                    private final List<Message> cache = new CopyOnWriteArrayList<>();

                    @Override
                    List<Message> shown(List<Message> history) {
                        cache.removeIf(unused -> history.size() == 1);
                        cache.addAll(cache.isEmpty() ? history : history.subList(history.size() - 1, history.size()));
                        return List.copyOf(cache);
                    }

                    @Override
                    ModelReply heard(ModelReply reply) {
                        cache.add(reply.message());
                        return reply;
                    }
                })
                .caughtBy("REV-103", "lacks the turn \"two\"");
    }

    private static Fault unclaimedApproval() {
        return fault("nothing claims a waiting turn before it is continued", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd answer(Scope scope, String id, String questionId, Answer answer) {
                        boolean wasWaiting = isBusy(scope, id);
                        dawdle();
                        try {
                            return super.answer(scope, id, questionId, answer);
                        } catch (EngineException lost) {
                            runBehindItsBack(wasWaiting ? callsOf(scope, id) : List.of());
                            throw lost;
                        }
                    }
                })
                .from("agno-agi/agno#9448")
                .caughtBy("REV-105", "times, not 1")
                .caughtBy("REV-181", "runs a second time");
    }

    private static Fault ignoresRequestIds() {
        return fault("request ids are ignored", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return super.send(scope, id, prompt, null);
                    }
                })
                .caughtBy("REV-106", "times, not 1")
                .caughtBy("REV-190", "ran 2 times");
    }

    private static Fault deduplicatesByText() {
        return fault("a prompt that repeats the last one is taken for a retry", () -> new SoundRuntime() {
                    private final Map<String, TurnEnd> byText = new ConcurrentHashMap<>();

                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return byText.computeIfAbsent(id + prompt, unused -> super.send(scope, id, prompt, requestId));
                    }
                })
                .caughtBy("REV-107", "never called with this prompt");
    }

    private static Fault upsert() {
        return fault("a turn saves with an upsert", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        try {
                            return super.send(scope, id, prompt, requestId);
                        } catch (EngineException gone) {
                            engine.scope(scope)
                                    .sessions()
                                    .create(NewSession.named("back").withId(id));
                            return super.send(scope, id, prompt, requestId);
                        }
                    }
                })
                .caughtBy("REV-108", "which was deleted")
                .dependingOnTiming();
    }

    /** A turn that finds the session busy runs all the same, and the other turn's save wins. */
    static class Unclaimed extends SoundRuntime {
        @Override
        ModelReply heard(ModelReply reply) {
            dawdle();
            return reply;
        }

        @Override
        public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
            try {
                return super.send(scope, id, prompt, requestId);
            } catch (EngineException busy) {
                return super.send(scope, create(scope), prompt, requestId);
            }
        }
    }
}
