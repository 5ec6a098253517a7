package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.miswired;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.error.StorageException;
import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.SessionEdit;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.runtime.stage.PortCall;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Engines that go wrong after a crash or a storage error. */
final class EngineRecoveryFaults {
    static final List<Fault> ALL = List.of(
            queueInMemory(),
            noRecovery(),
            deadLock(),
            strandsTheTurn(),
            blindRetry(),
            logsFailedSaves(),
            sendsWhatFailed(),
            neverCloses());

    private EngineRecoveryFaults() {}

    private static Fault queueInMemory() {
        return fault("the queue lives in the engine that accepted it", () -> new SoundEngine() {
                    private volatile boolean hasWritten;

                    @Override
                    @Nullable
                    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                        hasWritten = hasWritten || call.isWrite();
                        return Seams.readAs(
                                proceed.get(), json -> hasWritten ? json : json.with("queue", JsonArray.EMPTY));
                    }
                })
                .caughtBy("DUR-201", "session.queue has 0 items");
    }

    private static Fault noRecovery() {
        return fault("recover does nothing", () -> new SoundEngine() {

                    @Override
                    public void recover(Scope scope) {}
                })
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("DUR-202", "does not start the queued prompt");
    }

    private static Fault deadLock() {
        return fault("a kill blocks all writes until its lock expires", () -> new SoundEngine() {
                    @Override
                    public ScopedEngine scope(Scope scope) {
                        return new Layer(super.scope(scope)) {

                            @Override
                            public Conversation edit(String id, SessionEdit edit) {
                                if (lease(id)
                                        .filter(lease -> !lease.owner().equals(owner()))
                                        .isPresent()) {
                                    throw new StorageException("timed out on the lock");
                                }
                                return super.edit(id, edit);
                            }
                        };
                    }
                })
                .from("Heddle")
                .caughtBy("DUR-203", "timed out on the lock");
    }

    private static Fault strandsTheTurn() {
        return fault("only the engine that stored an answer goes on with it", () -> new SoundEngine() {
                    private volatile boolean storedAnAnswer;

                    @Override
                    @Nullable
                    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                        storedAnAnswer = storedAnAnswer || call.appends("interaction.answered");
                        return proceed.get();
                    }

                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        if (request.messages().stream().anyMatch(message -> message.role() == Role.TOOL)
                                && !storedAnAnswer) {
                            cancellation.sleep(Duration.ofMinutes(1));
                        }
                        return super.generate(request, deltas, cancellation);
                    }
                })
                .from("BodySense")
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("DUR-204", "no answer to await");
    }

    private static Fault blindRetry() {
        return miswired("a failed write is sent again without reading back", (call, proceed) -> {
                    try {
                        return proceed.get();
                    } catch (StorageException e) {
                        return proceed.get();
                    }
                })
                .caughtBy("DUR-205", "is busy with run");
    }

    private static Fault logsFailedSaves() {
        return miswired("a failed write is logged and the run goes on", (call, proceed) -> {
                    try {
                        return proceed.get();
                    } catch (StorageException e) {
                        return null;
                    }
                })
                .from("agno-agi/agno#9399")
                .caughtBy("DUR-206", "what the caller was told")
                .dependingOnTiming();
    }

    private static Fault sendsWhatFailed() {
        return fault("a failed event write is logged and the event sent anyway", () -> new SoundEngine.Live() {
                    @Override
                    @Nullable
                    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                        try {
                            return proceed.get();
                        } catch (RejectedException e) {
                            ((EventBatch) call.arguments().get(2))
                                    .events()
                                    .forEach(event -> host.observe(new RunEvent(
                                            "s",
                                            "r",
                                            event.seq(),
                                            Instant.now(),
                                            new Payload.Unknown(event.json().string("type"), JsonObject.EMPTY))));
                            throw e;
                        }
                    }
                })
                .from("BodySense")
                .caughtBy("REPLAY-203", "what the host saw");
    }

    private static Fault neverCloses() {
        return fault("close leaves the workers running", () -> new SoundEngine() {

                    @Override
                    public void close() {}
                })
                .hanging(RuntimeFaults.BRIEF)
                .caughtBy("DUR-207", "still alive");
    }
}
