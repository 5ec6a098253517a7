package dev.turnproof.tck.runtime.reference;

import static dev.turnproof.api.run.Outcome.CANCELLED;
import static dev.turnproof.api.run.Outcome.COMPLETED;

import dev.turnproof.api.conversation.Conversation;
import dev.turnproof.api.conversation.OpenTurn;
import dev.turnproof.api.conversation.Turn;
import dev.turnproof.api.id.Limits;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Interaction;
import dev.turnproof.api.run.Payload;
import dev.turnproof.api.run.RunEvent;
import dev.turnproof.api.run.RunPage;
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
import dev.turnproof.tck.runtime.Activity;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.script.ScriptedModel;
import dev.turnproof.tck.runtime.script.TestTool;
import dev.turnproof.tck.runtime.script.ToolRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reference engine as an {@link AgentRuntime}. It has every {@link Feature}. */
public final class ReferenceRuntime implements AgentRuntime {
    private final Engine engine;

    /** Closing this closes the engine. */
    public ReferenceRuntime(Engine engine) {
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
        return engine.scope(scope)
                .sessions()
                .readExisting(sessionId)
                .map(session -> new SavedSession(
                        session.history(),
                        session.turns().stream().map(Turn::outcome).toList()));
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
        runsOf(scoped.sessions().require(sessionId))
                .reduce((earlier, later) -> later)
                .ifPresent(latest -> scoped.runs().cancel(new RunRef(sessionId, latest.runId())));
    }

    /** A cursor is a run and a number in it. */
    @Override
    public List<Activity> events(Scope scope, String sessionId, @Nullable String cursor) {
        ScopedEngine scoped = engine.scope(scope);
        List<Run> runs = runsOf(scoped.sessions().require(sessionId))
                .dropWhile(run -> cursor != null && !cursor.startsWith(run.runId() + ":"))
                .toList();
        long after = cursor == null ? 0 : Long.parseLong(cursor.substring(cursor.lastIndexOf(':') + 1));
        var events = new ArrayList<Activity>();
        for (Run run : runs) {
            RunPage page = scoped.runs().events(new RunRef(sessionId, run.runId()), after, Limits.EVENT_PAGE);
            page.events().forEach(event -> events.add(activityOf(run.turnId(), event)));
            if (page.hasMore() || !page.closed()) {
                break;
            }
            after = 0;
        }
        return events;
    }

    private record Run(String turnId, String runId) {}

    private static Stream<Run> runsOf(Conversation session) {
        return Stream.concat(
                        session.turns().stream().map(Turn::runIds),
                        Stream.ofNullable(session.activeTurn()).map(OpenTurn::runIds))
                .flatMap(ids -> ids.stream().map(id -> new Run(ids.get(0), id)));
    }

    private static Activity activityOf(String turnId, RunEvent event) {
        BiFunction<Activity.Kind, Object, Activity> as =
                (kind, text) -> new Activity(event.runId() + ":" + event.seq(), turnId, kind, text.toString());
        Payload payload = event.payload();
        if (payload instanceof Payload.MessageDelta delta) {
            return as.apply(Activity.Kind.TEXT, delta.text());
        }
        if (payload instanceof Payload.ToolCalled call) {
            return as.apply(Activity.Kind.TOOL_CALL, call.name());
        }
        if (payload instanceof Payload.ToolResult result) {
            return as.apply(Activity.Kind.TOOL_RESULT, result.output());
        }
        if (payload instanceof Payload.RunInterrupted) {
            return as.apply(Activity.Kind.WAITING, "");
        }
        if (payload instanceof Payload.RunCompleted) {
            return as.apply(Activity.Kind.ENDED, COMPLETED);
        }
        if (payload instanceof Payload.RunCancelled) {
            return as.apply(Activity.Kind.ENDED, CANCELLED);
        }
        return payload instanceof Payload.RunFailed failed
                ? as.apply(Activity.Kind.ENDED, failed.outcome())
                : as.apply(Activity.Kind.OTHER, event.type());
    }

    @Override
    public void close() {
        engine.close();
    }
}
