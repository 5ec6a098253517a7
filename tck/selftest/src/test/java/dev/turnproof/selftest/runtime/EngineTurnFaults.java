package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.selftest.runtime.RuntimeFaults.layered;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.ModelSettings;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Engines that put the wrong things into a turn, or keep the wrong things of it. */
final class EngineTurnFaults {
    static final List<Fault> ALL = List.of(
            noTurnRecords(),
            dropsSignature(),
            inventsAPrompt(),
            ignoresSettings(),
            noSystemContext(),
            rereadsSettings(),
            oneFailureCode(),
            leaksProviderText());

    private EngineTurnFaults() {}

    private static Fault noTurnRecords() {
        return layered("turn records are not kept", real -> new Layer(real) {

                    @Override
                    public Conversation require(String id) {
                        return Conversation.fromJson(super.require(id).toJson().with("turns", JsonArray.EMPTY));
                    }
                })
                .caughtBy("HIST-210", "the turn records");
    }

    private static Fault dropsSignature() {
        return fault("a provider's signature is not saved", () -> new SoundEngine() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        return new ModelReply(
                                reply.message().withMetadata(JsonObject.EMPTY), reply.finishReason(), reply.usage());
                    }
                })
                .from("openclaw/openclaw#43691")
                .caughtBy("HIST-211", "the next request");
    }

    private static Fault inventsAPrompt() {
        return layered("continue makes up a prompt", real -> new Layer(real) {
                    @Override
                    TurnResult submit(Send send, Host host) {
                        return super.submit(send.prompt() == null ? Send.of(send.sessionId(), "Go on.") : send, host);
                    }
                })
                .caughtBy("HIST-212", "Expected: nothing_to_continue");
    }

    private static Fault ignoresSettings() {
        return layered("a session's settings cannot be changed", real -> new Layer(real) {

                    @Override
                    public Conversation updateSettings(String id, ModelSettings settings) {
                        return require(id);
                    }
                })
                .caughtBy("HIST-213", "the model and effort");
    }

    private static Fault noSystemContext() {
        return fault("system context is left out", () -> new SoundEngine() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.stream()
                                .filter(message -> message.role() != Role.SYSTEM)
                                .toList();
                    }
                })
                .caughtBy("HIST-214", "the request");
    }

    private static Fault rereadsSettings() {
        return fault("a resumed run reads the settings again", () -> new SoundEngine() {
                    private volatile @Nullable String current;

                    @Override
                    public ScopedEngine scope(Scope scope) {
                        return new Layer(super.scope(scope)) {
                            @Override
                            TurnResult resume(Reply reply, Host host) {
                                current = require(reply.run().sessionId())
                                        .settings()
                                        .model();
                                return super.resume(reply, host);
                            }
                        };
                    }

                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        return super.generate(
                                with(request, Objects.requireNonNullElse(current, request.model()), null),
                                deltas,
                                cancellation);
                    }
                })
                .caughtBy("HIST-215", "the model of each step");
    }

    private static Fault oneFailureCode() {
        return fault("every model failure is unknown", () -> new SoundEngine() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        try {
                            return super.generate(request, deltas, cancellation);
                        } catch (ModelException e) {
                            throw new ModelException(ModelFailure.UNKNOWN, e.detail(), e);
                        }
                    }
                })
                .caughtBy("HIST-222", "the outcome of the turn")
                .caughtBy("TERM-201", "the failure code");
    }

    private static Fault leaksProviderText() {
        return fault("the provider's error is shown as the reply", () -> new SoundEngine() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        try {
                            return super.generate(request, deltas, cancellation);
                        } catch (ModelException e) {
                            deltas.accept(e.detail());
                            throw e;
                        }
                    }
                })
                .caughtBy("TERM-201", "provider's error text is in");
    }
}
