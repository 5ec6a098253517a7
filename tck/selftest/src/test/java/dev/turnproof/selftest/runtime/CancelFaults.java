package dev.turnproof.selftest.runtime;

import static dev.turnproof.api.run.Outcome.CANCELLED;
import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.Message;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.SavedSession;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Runtimes whose cancel does too little or too much. */
final class CancelFaults {
    static final List<Fault> ALL = List.of(
            onlyNoted(),
            savesOnSuccessOnly(),
            markedFromAfar(),
            childGoesOn(),
            localCancel(),
            executingOnly(),
            rewritesTheOutcome(),
            lateReply());

    private CancelFaults() {}

    private static Fault onlyNoted() {
        return fault("a cancel is only noted", () -> new SoundRuntime() {
                    @Override
                    public void cancel(Scope scope, String id) {}
                })
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("TERM-120", "Expected: cancelled");
    }

    /** Another runtime may choose to, but a layer on the reference engine promises to keep the prompt. */
    private static Fault savesOnSuccessOnly() {
        return fault("a turn is saved on the success path only", () -> new SoundEngine() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.subList(history.size() - 1, history.size());
                    }
                })
                .from("agentscope-ai/agentscope-java#1970")
                .caughtBy("TERM-120", "rolls back the prompt");
    }

    private static Fault markedFromAfar() {
        Set<String> marked = ConcurrentHashMap.newKeySet();
        return fault("another instance marks the turn as cancelled, and it runs on", () -> new SoundRuntime() {
                    @Override
                    public void cancel(Scope scope, String id) {
                        marked.add(id);
                    }

                    @Override
                    public Optional<SavedSession> read(Scope scope, String id) {
                        return super.read(scope, id)
                                .map(saved -> marked.contains(id)
                                        ? new SavedSession(saved.history(), List.of(CANCELLED))
                                        : saved);
                    }
                })
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("TERM-123", "[completed], but the stored outcomes say [cancelled]");
    }

    private static Fault childGoesOn() {
        return fault("a cancel does not reach the tool", () -> new SoundRuntime() {

                    @Override
                    String runTool(String tool, String arguments, Cancellation cancellation) {
                        return CompletableFuture.supplyAsync(
                                        () -> super.runTool(tool, arguments, new Cancellation()),
                                        task -> new Thread(task).start())
                                .join();
                    }
                })
                .from("agno-agi/agno#7730")
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("TERM-122", "The tool goes on");
    }

    private static Fault localCancel() {
        return fault("cancel works only within one process", () -> new SoundRuntime() {
                    @Override
                    public void cancel(Scope scope, String id) {
                        if (owners.containsKey(id)) {
                            super.cancel(scope, id);
                        }
                    }
                })
                .from("BodySense")
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("TERM-128", "another instance's turn was acknowledged");
    }

    private static Fault executingOnly() {
        return fault("cancel finds only a turn that is executing", () -> new SoundRuntime() {
                    @Override
                    public void cancel(Scope scope, String id) {
                        engine.scope(scope).sessions().lease(id).ifPresent(held -> super.cancel(scope, id));
                    }
                })
                .caughtBy("TERM-128", "a turn that waits was acknowledged");
    }

    private static Fault rewritesTheOutcome() {
        return fault("cancel checks and writes in separate steps", () -> new SoundRuntime() {
                    private final Set<String> cancelled = ConcurrentHashMap.newKeySet();

                    @Override
                    public void cancel(Scope scope, String id) {
                        dawdle();
                        cancelled.add(id);
                        super.cancel(scope, id);
                    }

                    @Override
                    public Optional<SavedSession> read(Scope scope, String id) {
                        return super.read(scope, id)
                                .map(saved -> cancelled.contains(id)
                                        ? new SavedSession(
                                                saved.history(),
                                                Collections.nCopies(
                                                        saved.outcomes().size(), CANCELLED))
                                        : saved);
                    }
                })
                .from("a2aproject/a2a-rs#126")
                .caughtBy("TERM-125", "the stored outcomes")
                .caughtBy("TERM-127", "the stored outcomes say [cancelled]");
    }

    private static Fault lateReply() {
        return fault("a late reply reopens a cancelled turn", () -> new SoundRuntime() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        ModelReply reply = super.generate(request, delta -> {}, cancellation);
                        runBehindItsBack(
                                cancellation.isCancelled() ? reply.message().toolCalls() : List.of());
                        return reply;
                    }
                })
                .from("BodySense")
                .caughtBy("TERM-126", "ran 1 time, not 0");
    }
}
