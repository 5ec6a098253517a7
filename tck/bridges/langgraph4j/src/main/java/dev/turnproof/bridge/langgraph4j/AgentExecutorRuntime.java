package dev.turnproof.bridge.langgraph4j;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.bridge.langchain4j.ScriptedParts;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.TurnHandles;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.bsc.langgraph4j.CompileConfig;
import org.bsc.langgraph4j.CompiledGraph;
import org.bsc.langgraph4j.GraphInput;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.action.InterruptionMetadata;
import org.bsc.langgraph4j.agent.AgentEx;
import org.bsc.langgraph4j.agentexecutor.AgentExecutorEx;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.jspecify.annotations.Nullable;

/** A compiled agent graph as a runtime. A session is a thread, and deleting it is a release. */
final class AgentExecutorRuntime implements AgentRuntime {
    /** Each tool call takes three steps of the graph, so the default of 25 would end a turn after a few calls. */
    private static final int MOST_STEPS = 200;

    private final AgentExecutorContract fixture;
    private final BaseCheckpointSaver saver;
    private final CompiledGraph<AgentExecutorEx.State> graph;
    private final TurnHandles turns = new TurnHandles();

    AgentExecutorRuntime(AgentExecutorContract fixture, RuntimeSetup setup) throws Exception {
        this.fixture = fixture;
        var parts = new ScriptedParts(setup);
        AgentExecutorEx.Builder agent = AgentExecutorEx.builder()
                .tool(ScriptedParts.specification(TestTool.LOOKUP), parts.executor())
                .tool(ScriptedParts.specification(TestTool.TRANSFER), parts.executor())
                .approvalOn(
                        TestTool.TRANSFER.toolName(),
                        (node, state) ->
                                InterruptionMetadata.builder(node, state).build());
        if (fixture.streams()) {
            agent.chatModel(parts.streamingModel());
        } else {
            agent.chatModel(parts.model());
        }
        fixture.configure(agent);
        var definition = agent.build();
        saver = fixture.saver(setup.storage(), definition.getStateSerializer());
        graph = definition.compile(CompileConfig.builder()
                .checkpointSaver(saver)
                .recursionLimit(MOST_STEPS)
                .build());
    }

    @Override
    public String create(Scope scope) {
        return UUID.randomUUID().toString();
    }

    @Override
    public Optional<SavedSession> read(Scope scope, String sessionId) {
        return graph.stateOf(thread(sessionId))
                .map(snapshot -> ScriptedParts.session(snapshot.state().messages()));
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        try {
            saver.release(thread(sessionId));
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        return run(scope, sessionId, GraphInput.args(fixture.input(prompt)));
    }

    /** The graph resumes wherever its thread stands, and takes no id of a question. */
    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        var verdict = answer.equals(Answer.APPROVE) ? AgentEx.ApprovalState.APPROVED : AgentEx.ApprovalState.REJECTED;
        return run(scope, sessionId, GraphInput.resume(Map.of(AgentEx.APPROVAL_RESULT, verdict)));
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        turns.cancel(scope, sessionId);
    }

    private TurnEnd run(Scope scope, String sessionId, GraphInput input) {
        return turns.await(scope, sessionId, end -> {
            var run = graph.stream(input, thread(sessionId));
            var unused = run.forEachAsync(step -> {})
                    .thenApply(AgentExecutorRuntime::end)
                    .whenComplete((result, error) -> {
                        if (error == null) {
                            end.complete(result);
                        } else if (!run.isCancelled()) {
                            end.completeExceptionally(error);
                        }
                    });
            return () -> run.cancel(true);
        });
    }

    private static TurnEnd end(Object result) {
        if (result instanceof InterruptionMetadata<?> pause) {
            String callId = new AgentExecutorEx.State(pause.state().data())
                    .toolExecutionRequests()
                    .get(0)
                    .id();
            return new TurnEnd(Outcome.WAITING, "", null, callId);
        }
        return result instanceof Map<?, ?> state
                ? TurnEnd.completed(Objects.toString(state.get(AgentExecutorEx.State.FINAL_RESPONSE), ""))
                : TurnEnd.of(Outcome.CANCELLED);
    }

    private static RunnableConfig thread(String sessionId) {
        return RunnableConfig.builder().threadId(sessionId).build();
    }

    @Override
    public void close() {
        if (saver instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
