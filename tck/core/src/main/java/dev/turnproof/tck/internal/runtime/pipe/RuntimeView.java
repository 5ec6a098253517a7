package dev.turnproof.tck.internal.runtime.pipe;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeRefusal;
import dev.turnproof.tck.internal.harness.pipe.View;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reaches a subject as an {@link AgentRuntime}. */
public final class RuntimeView implements View<RuntimeView.Instance> {
    public static final String PORT = "runtime";

    private final @Nullable RuntimeSetup setup;

    /** In a child, which learns its setup from the request {@code runtime.open}. */
    public RuntimeView() {
        setup = null;
    }

    public RuntimeView(RuntimeSetup setup) {
        this.setup = setup;
    }

    /** A runtime that may not be open yet. */
    public static final class Instance {
        private final Function<JsonObject, AgentRuntime> opener;
        private volatile @Nullable AgentRuntime runtime;

        private Instance(Function<JsonObject, AgentRuntime> opener) {
            this.opener = opener;
        }

        private static Instance of(AgentRuntime runtime) {
            var instance = new Instance(request -> runtime);
            instance.runtime = runtime;
            return instance;
        }

        public AgentRuntime runtime() {
            return Objects.requireNonNull(runtime, "runtime.open must come first");
        }
    }

    @Override
    public Instance open(Fixture fixture, Storage storage) throws Exception {
        var runtimes = (RuntimeFixture) fixture;
        return setup != null
                ? Instance.of(runtimes.open(setup))
                : new Instance(request -> open(runtimes, storage, request));
    }

    private static AgentRuntime open(RuntimeFixture fixture, Storage storage, JsonObject request) {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofMillis(request.integer("clockAheadMillis")));
        try {
            return fixture.open(new RemoteSetup(storage, URI.create(request.string("modelUrl")), clock));
        } catch (Exception e) {
            throw new IllegalStateException("the fixture could not open the runtime", e);
        }
    }

    @Override
    public void close(Instance instance) {
        instance.runtime().close();
    }

    @Override
    public List<String> ports(Instance instance) {
        return List.of(PORT);
    }

    @Override
    public Json serve(Instance instance, JsonObject request) {
        String op = request.string("op");
        if (op.equals("runtime.open")) {
            instance.runtime = instance.opener.apply(request);
            return JsonObject.EMPTY;
        }
        var scope = new Scope(request.string("scope"));
        if (op.equals("runtime.create")) {
            return JsonObject.EMPTY.with("sessionId", instance.runtime().create(scope));
        }
        try {
            return serve(instance.runtime(), scope, request.string("sessionId"), request);
        } catch (UnsupportedOperationException e) {
            throw PipeRefusal.of("unsupported");
        }
    }

    private static Json serve(AgentRuntime runtime, Scope scope, String id, JsonObject request) {
        return switch (request.string("op")) {
            case "runtime.read" ->
                runtime.read(scope, id).<Json>map(RuntimeJson::write).orElse(JsonLiteral.NULL);
            case "runtime.send" ->
                RuntimeJson.write(runtime.send(scope, id, request.string("prompt"), request.stringOrNull("requestId")));
            case "runtime.answer" ->
                RuntimeJson.write(runtime.answer(
                        scope, id, request.string("questionId"), Answer.fromJson(request.object("answer"))));
            case "runtime.events" ->
                JsonObject.EMPTY.with(
                        "events",
                        JsonArray.of(runtime.events(scope, id, request.stringOrNull("cursor")), RuntimeJson::write));
            case "runtime.delete" -> {
                runtime.delete(scope, id);
                yield JsonObject.EMPTY;
            }
            case "runtime.cancel" -> {
                runtime.cancel(scope, id);
                yield JsonObject.EMPTY;
            }
            default -> throw PipeRefusal.of("unsupported");
        };
    }

    @Override
    public Instance connect(Pipe pipe) {
        return Instance.of(new PipeRuntime(pipe, Objects.requireNonNull(setup, "only the parent connects")));
    }
}
