package dev.turnproof.selftest.runtime;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reference engine as a runtime of its own, for a fault to override. */
class SoundRuntime extends Seams implements AgentRuntime {
    /** The scope of each session that this instance has created. */
    final Map<String, Scope> owners = new ConcurrentHashMap<>();

    private ToolRunner tools;
    private AgentRuntime real;

    final void start(RuntimeSetup setup, Store store) {
        tools = setup.tools();
        start(
                setup.model(),
                store,
                model -> ReferenceRuntime.builder(model, this::runTool)
                        .clock(setup.clock())
                        .leaseDuration(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofMillis(20)));
        real = new ReferenceRuntime(engine);
    }

    String runTool(String tool, String arguments, Cancellation cancellation) {
        return tools.run(tool, arguments, cancellation);
    }

    /** Runs calls outside the engine, which records nothing of them. */
    final void runBehindItsBack(List<ToolCall> calls) {
        calls.forEach(call -> tools.run(call.name(), call.arguments()));
    }

    /** Every call that the session's model has made, those of its open turn included. */
    final List<ToolCall> callsOf(Scope scope, String sessionId) {
        Conversation session = engine.scope(scope).sessions().require(sessionId);
        return Stream.concat(
                        session.turns().stream().map(Turn::id),
                        Stream.ofNullable(session.activeTurn()).map(OpenTurn::id))
                .flatMap(run ->
                        engine
                                .scope(scope)
                                .runs()
                                .events(new RunRef(sessionId, run), 0, Limits.EVENT_PAGE)
                                .events()
                                .stream())
                .flatMap(event -> event.payload() instanceof Payload.ToolCalled call
                        ? Stream.of(new ToolCall(call.callId(), call.name(), call.arguments()))
                        : Stream.empty())
                .toList();
    }

    final boolean isBusy(Scope scope, String sessionId) {
        return engine.scope(scope).sessions().require(sessionId).activeTurn() != null;
    }

    @Override
    public String create(Scope scope) {
        String id = real.create(scope);
        owners.put(id, scope);
        return id;
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return real.read(scope, sessionId).map(this::saved);
    }

    /** What a session is found to hold. */
    SavedSession saved(SavedSession session) {
        return session;
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        real.delete(scope, sessionId);
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        return told(real.send(scope, sessionId, prompt, requestId));
    }

    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        return told(real.answer(scope, sessionId, questionId, answer));
    }

    /** What a turn's caller is told. */
    TurnEnd told(TurnEnd end) {
        return end;
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        real.cancel(scope, sessionId);
    }

    @Override
    public List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        List<Activity> all = logged(real.events(scope, sessionId, null));
        return all.subList(all.stream().map(Activity::cursor).toList().indexOf(cursor) + 1, all.size());
    }

    /** What a session's log is found to hold. */
    List<Activity> logged(List<Activity> events) {
        return events;
    }

    @Override
    public void close() {
        real.close();
        storage.close();
    }
}
