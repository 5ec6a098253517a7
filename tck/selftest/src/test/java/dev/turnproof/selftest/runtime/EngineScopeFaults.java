package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;

import dev.turnproof.api.error.RejectedException;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.session.Session;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.runtime.stage.PortCall;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Engines that let something cross a scope. */
final class EngineScopeFaults {
    private static final AtomicReference<String> NOTE = new AtomicReference<>();

    static final List<Fault> ALL = List.of(unscopedCancel(), globalIds(), sharedMemory(), firstCredential());

    private EngineScopeFaults() {}

    private static Fault unscopedCancel() {
        return fault("cancel finds its run in any scope", () -> new SoundEngine() {
                    private final Set<Scope> scopes = ConcurrentHashMap.newKeySet();

                    @Override
                    public ScopedEngine scope(Scope scope) {
                        scopes.add(scope);
                        return new Layer(super.scope(scope)) {
                            @Override
                            public RunEvent cancel(RunRef run, String reason) {
                                return scopes.stream()
                                        .map(engine::scope)
                                        .filter(any -> any.sessions()
                                                .readExisting(run.sessionId())
                                                .isPresent())
                                        .findAny()
                                        .orElse(real)
                                        .runs()
                                        .cancel(run, reason);
                            }
                        };
                    }
                })
                .caughtBy("SCOPE-201", "Expected: session_not_found");
    }

    private static Fault globalIds() {
        return fault("session ids are unique across scopes", () -> new SoundEngine() {
                    private final Set<String> taken = ConcurrentHashMap.newKeySet();

                    @Override
                    @Nullable
                    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
                        if (call.name().equals("sessions.create")
                                && call.arguments().get(0) instanceof Session session
                                && !taken.add(session.id())) {
                            throw new RejectedException("duplicate key");
                        }
                        return proceed.get();
                    }
                })
                .caughtBy("SCOPE-202", "duplicate key");
    }

    private static Fault sharedMemory() {
        return fault("one memory for all scopes", () -> new SoundEngine() {
                    @Override
                    EngineBuilder configure(EngineBuilder builder) {
                        return builder.tool(Tool.of("memory_save", "Saves.", JsonObject.EMPTY, (arguments, context) -> {
                                    NOTE.set(JsonObject.parse(arguments).string("text"));
                                    return "Saved.";
                                }))
                                .tool(Tool.of(
                                        "memory_read",
                                        "Reads.",
                                        JsonObject.EMPTY,
                                        (arguments, context) -> String.valueOf(NOTE.get())));
                    }
                })
                .caughtBy("SCOPE-203", "what the stranger recalls");
    }

    private static Fault firstCredential() {
        return fault("the first credential serves every scope", () -> new SoundEngine() {
                    private @Nullable Credential first;

                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        first = first == null ? request.credential() : first;
                        return super.generate(with(request, request.model(), first), deltas, cancellation);
                    }
                })
                .caughtBy("SCOPE-204", "the credential of each turn");
    }
}
