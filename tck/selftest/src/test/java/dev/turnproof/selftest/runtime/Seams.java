package dev.turnproof.selftest.runtime;

import dev.turnproof.api.artifact.ArtifactRepository;
import dev.turnproof.api.event.EventLog;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.session.Session;
import dev.turnproof.api.session.SessionRepository;
import dev.turnproof.api.session.StoredSession;
import dev.turnproof.api.store.Port;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.tck.internal.runtime.stage.PortCall;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The places at which a defect can be put into the reference engine. With nothing overridden it is sound. */
abstract class Seams {
    Engine engine;
    Store storage;
    private Model model;

    final void start(Model model, Store store, Function<Model, EngineBuilder> configured) {
        this.model = model;
        storage = store;
        Model seamed = new Model() {
            @Override
            public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                return Seams.this.generate(request, deltas, cancellation);
            }

            @Override
            public int contextWindow(String name) {
                return model.contextWindow(name);
            }
        };
        Store used = storeFrom(store);
        engine = configure(configured.apply(seamed))
                .store(Store.builder()
                        .sessions(scope -> seamed(Port.SESSIONS, SessionRepository.class, used.sessions(scope)))
                        .events(scope -> seamed(Port.EVENTS, EventLog.class, used.events(scope)))
                        .artifacts(scope -> seamed(Port.ARTIFACTS, ArtifactRepository.class, used.artifacts(scope)))
                        .build())
                .build();
    }

    EngineBuilder configure(EngineBuilder builder) {
        return builder;
    }

    Store storeFrom(Store given) {
        return given;
    }

    /** Every call of the engine to its store. */
    @Nullable
    Object store(PortCall call, Supplier<@Nullable Object> proceed) {
        return proceed.get();
    }

    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        var shown = new ModelRequest(
                request.purpose(),
                request.model(),
                shown(request.messages()),
                request.tools(),
                request.reasoningEffort(),
                request.credential());
        return heard(model.generate(shown, deltas, cancellation));
    }

    /** What the model gets to see. */
    List<Message> shown(List<Message> history) {
        return history;
    }

    /** What the engine takes the model to have said. */
    ModelReply heard(ModelReply reply) {
        return reply;
    }

    /** Widens the window of a race, so that a rule does not need luck. */
    static void dawdle() {
        new Cancellation().sleep(Duration.ofMillis(60));
    }

    /** Changes a session on its way from the store. */
    static @Nullable Object readAs(@Nullable Object result, UnaryOperator<JsonObject> change) {
        return result instanceof Optional<?> found && found.orElse(null) instanceof StoredSession stored
                ? Optional.of(new StoredSession(
                        Session.of(change.apply(stored.session().json())), stored.revision()))
                : result;
    }

    static ModelRequest with(ModelRequest request, String model, @Nullable Credential credential) {
        return new ModelRequest(
                request.purpose(), model, request.messages(), request.tools(), request.reasoningEffort(), credential);
    }

    private <P> P seamed(Port port, Class<P> type, P real) {
        InvocationHandler handler = (proxy, method, arguments) ->
                store(new PortCall(port + "." + method.getName(), List.of(arguments)), () -> {
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw (RuntimeException) e.getTargetException();
                    } catch (IllegalAccessException e) {
                        throw new IllegalStateException(e);
                    }
                });
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
