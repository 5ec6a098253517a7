package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;
import static dev.turnproof.selftest.runtime.RuntimeFaults.miswired;

import dev.turnproof.api.conversation.Lease;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Engines that mishandle leases, the queue, approvals or answers. */
final class EngineCommandFaults {
    static final List<Fault> ALL = List.of(
            tokenRestarts(),
            heartbeatTouches(),
            clearsAnyLease(),
            releasesByOwner(),
            queuesUnasked(),
            racingDequeues(),
            answersWithoutId(),
            cancelsActiveOnly(),
            approvesByDefault(),
            noStepLimit(),
            oneAnswerForAll());

    private EngineCommandFaults() {}

    private static Fault tokenRestarts() {
        return layered("every lease has the token 1", real -> new Layer(real) {

                    @Override
                    public Optional<Lease> lease(String id) {
                        return super.lease(id).map(lease -> new Lease(lease.owner(), 1, lease.expiresAt()));
                    }
                })
                .caughtBy("REV-220", "the lease's token");
    }

    private static Fault heartbeatTouches() {
        return miswired(
                        "a heartbeat moves the session's time",
                        (call, proceed) -> Seams.readAs(
                                proceed.get(),
                                json -> json.get("lease") instanceof JsonObject lease
                                        ? json.with("updatedAt", lease.get("expiresAt"))
                                        : json))
                .caughtBy("REV-221", "the session's time");
    }

    private static Fault clearsAnyLease() {
        return layered("clearing a lease ignores the owner", real -> new Layer(real) {

                    @Override
                    public boolean clearLease(String id, String owner) {
                        return lease(id)
                                .map(lease -> super.clearLease(id, lease.owner()))
                                .orElse(false);
                    }
                })
                .caughtBy("REV-222", "after a stranger's clearing");
    }

    private static Fault releasesByOwner() {
        return fault("an old lease claim releases the same owner's newer lease", () -> new SoundEngine.Meddling() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        try {
                            return super.generate(request, deltas, cancellation);
                        } finally {
                            overwrite(storedSession().without("lease"));
                        }
                    }
                })
                .from("Heddle")
                .caughtBy("REV-223", "the token of the newer lease");
    }

    private static Fault queuesUnasked() {
        return layered("a send on a busy session is queued", real -> new Layer(real) {
                    @Override
                    public RunRef send(Send send, Host host) {
                        return enqueue(send);
                    }
                })
                .caughtBy("REV-230", "Expected: session_busy");
    }

    private static Fault racingDequeues() {
        return fault("two racing dequeues get the same prompt", () -> new SoundEngine() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        dawdle();
                        return reply;
                    }

                    @Override
                    public ScopedEngine scope(Scope scope) {
                        return new Layer(super.scope(scope)) {
                            @Override
                            TurnResult await(RunRef run) {
                                require(run.sessionId()).queue().stream()
                                        .limit(1)
                                        .forEach(next -> generate(
                                                ModelRequest.of("m", List.of(Message.user(next.prompt()))),
                                                delta -> {},
                                                new Cancellation()));
                                return super.await(run);
                            }
                        };
                    }
                })
                .from("Heddle")
                .caughtBy("REV-231", "times, not 1");
    }

    private static Fault answersWithoutId() {
        return layered("an answer's request id is ignored", real -> new Layer(real) {

                    @Override
                    public RunRef answer(Reply reply, Host host) {
                        return super.answer(reply.withRequestId(null), host);
                    }
                })
                .caughtBy("REV-232", "A valid call, answer");
    }

    private static Fault cancelsActiveOnly() {
        return layered("cancel ends whichever run is active", real -> new Layer(real) {
                    @Override
                    public RunEvent cancel(RunRef run, String reason) {
                        return super.cancel(
                                new RunRef(
                                        run.sessionId(),
                                        Objects.requireNonNull(
                                                        require(run.sessionId()).activeTurn())
                                                .runId()),
                                reason);
                    }
                })
                .caughtBy("TERM-210", "the outcomes");
    }

    private static Fault approvesByDefault() {
        return layered("with no handler a tool is approved", real -> new Layer(real) {
                    @Override
                    TurnResult submit(Send send, Host host) {
                        return super.submit(
                                send, host.equals(Host.NONE) ? host.onApproval(request -> Approval.APPROVE) : host);
                    }
                })
                .caughtBy("TERM-202", "the failure code");
    }

    private static Fault noStepLimit() {
        return fault("the step limit is ignored", () -> new SoundEngine() {
                    @Override
                    EngineBuilder configure(EngineBuilder builder) {
                        return builder.maxSteps(25);
                    }
                })
                .caughtBy("TERM-203", "step_limit");
    }

    private static Fault oneAnswerForAll() {
        return layered("the first answer is given to every question", real -> new Layer(real) {
                    private final Map<Interaction.Kind, Answer> first = new ConcurrentHashMap<>();

                    @Override
                    TurnResult resume(Reply reply, Host host) {
                        return super.resume(
                                Reply.to(
                                        reply.run(),
                                        reply.interactionId(),
                                        first.computeIfAbsent(reply.answer().kind(), kind -> reply.answer())),
                                host);
                    }
                })
                .caughtBy("TERM-204", "the results");
    }
}
