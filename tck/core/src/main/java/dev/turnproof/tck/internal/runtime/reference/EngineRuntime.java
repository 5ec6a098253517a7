package dev.turnproof.tck.internal.runtime.reference;

import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.RunRef;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.Reply;
import dev.turnproof.engine.ScopedEngine;
import dev.turnproof.engine.Send;
import dev.turnproof.engine.TurnResult;
import dev.turnproof.engine.host.Approval;
import dev.turnproof.engine.host.Host;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.tool.Tool;
import dev.turnproof.tck.internal.runtime.script.ScriptedModel;
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.ToolRunner;
import dev.turnproof.tck.runtime.TurnEnd;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reference engine as an {@link AgentRuntime}. */
public class EngineRuntime implements AgentRuntime {
    private final Engine engine;

    /** Closing this closes the engine. */
    public EngineRuntime(Engine engine) {
        this.engine = engine;
    }

    /** An engine with the test tools, whose host leaves each approval to a later answer. */
    public static EngineBuilder builder(Model model, ToolRunner tools) {
        return Engine.builder(model)
                .modelName(ScriptedModel.NAME)
                .tool(toolOf(TestTool.LOOKUP, tools))
                .tool(toolOf(TestTool.TRANSFER, tools).requiringApproval())
                .host(Host.NONE.onApproval(request -> Approval.DEFER));
    }

    private static Tool toolOf(TestTool tool, ToolRunner tools) {
        return Tool.of(
                tool.toolName(),
                tool.description(),
                tool.parameters(),
                (arguments, context) -> tools.run(tool.toolName(), arguments, context.cancellation()));
    }

    @Override
    public String create(Scope scope) {
        return engine.scope(scope).sessions().create("Turnproof").id();
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return engine.scope(scope).sessions().readExisting(sessionId).map(EngineViews::saved);
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        engine.scope(scope).sessions().delete(sessionId);
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        return endOf(
                engine.scope(scope).turns().submit(Send.of(sessionId, prompt).withRequestId(requestId)));
    }

    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        String[] ids = questionId.split(" ", 2);
        return endOf(engine.scope(scope).turns().answer(Reply.to(new RunRef(sessionId, ids[0]), ids[1], answer)));
    }

    private static TurnEnd endOf(TurnResult result) {
        Interaction pending = result.pending();
        return new TurnEnd(
                result.outcome(),
                result.text(),
                result.turn().id(),
                pending == null ? null : result.run().runId() + " " + pending.id());
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        ScopedEngine scoped = engine.scope(scope);
        EngineViews.latestRun(scoped.sessions().require(sessionId)).ifPresent(scoped.runs()::cancel);
    }

    @Override
    public List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        ScopedEngine scoped = engine.scope(scope);
        return EngineViews.events(
                scoped.sessions().require(sessionId),
                cursor,
                (run, after) -> scoped.runs().events(run, after, Limits.EVENT_PAGE));
    }

    @Override
    public void close() {
        engine.close();
    }
}
