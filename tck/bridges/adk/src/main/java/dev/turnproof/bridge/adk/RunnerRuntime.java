package dev.turnproof.bridge.adk;

import com.google.adk.agents.LlmAgent;
import com.google.adk.agents.RunConfig;
import com.google.adk.apps.App;
import com.google.adk.events.Event;
import com.google.adk.flows.llmflows.Functions;
import com.google.adk.models.Gemini;
import com.google.adk.runner.Runner;
import com.google.adk.sessions.BaseSessionService;
import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.FinishReason;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;
import com.google.genai.types.Part;
import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.run.Answer;
import dev.turnproof.api.run.Outcome;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.ModelApi;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.TurnHandles;
import io.reactivex.rxjava3.schedulers.Schedulers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A runner with one agent as a runtime. A scope is a user id. There is no read, because a session's events are a log from
 * which ADK works out the history: what the model is sent is the evidence.
 */
final class RunnerRuntime implements AgentRuntime {
    private static final String APP = "turnproof";

    /** ADK's own limit of 500 would only make the rule on endless turns slow. */
    private static final int MOST_MODEL_CALLS = 50;

    private final BaseSessionService sessions;
    private final Runner runner;
    private final RunConfig config;
    private final TurnHandles turns = new TurnHandles();

    RunnerRuntime(RunnerContract fixture, RuntimeSetup setup) throws Exception {
        Client client = Client.builder()
                .vertexAI(false)
                .apiKey("scripted")
                .httpOptions(HttpOptions.builder()
                        .baseUrl(setup.modelUrl(ModelApi.GEMINI).toString())
                        .retryOptions(HttpRetryOptions.builder().attempts(1))
                        .build())
                .build();
        LlmAgent.Builder agent = LlmAgent.builder()
                .name("agent")
                .model(new Gemini("scripted", client))
                .tools(new RunnerTools(setup.tools()).all());
        fixture.configure(agent);
        sessions = fixture.sessions(setup.storage());
        runner = Runner.builder()
                .app(pausing(agent.build()))
                .sessionService(sessions)
                .build();
        config = RunConfig.builder()
                .maxLlmCalls(MOST_MODEL_CALLS)
                .streamingMode(fixture.streams() ? RunConfig.StreamingMode.SSE : RunConfig.StreamingMode.NONE)
                .build();
    }

    /** Otherwise a turn does not wait for a confirmation: the model is told that one is needed, and goes on. */
    @SuppressWarnings("deprecation") // ADK has no other switch for it.
    private static App pausing(LlmAgent agent) {
        return App.builder()
                .name(APP)
                .rootAgent(agent)
                .resumabilityConfig(com.google.adk.apps.ResumabilityConfig.builder()
                        .resumable(true)
                        .build())
                .build();
    }

    @Override
    public String create(Scope scope) {
        return sessions.createSession(APP, scope.id()).blockingGet().id();
    }

    @Override
    public void delete(Scope scope, String sessionId) {
        sessions.deleteSession(APP, scope.id(), sessionId).blockingAwait();
    }

    @Override
    public TurnEnd send(Scope scope, String sessionId, String prompt, @Nullable String requestId) {
        return run(scope, sessionId, List.of(Part.fromText(prompt)));
    }

    /** ADK asks for all of a reply's confirmations at once, so the id of a question carries the answers so far. */
    @Override
    public TurnEnd answer(Scope scope, String sessionId, String questionId, Answer answer) {
        JsonObject question = JsonObject.parse(questionId);
        List<String> open = question.array("open").strings();
        JsonObject given = question.object("given").with(open.get(0), answer.equals(Answer.APPROVE));
        if (open.size() > 1) {
            return waiting(open.subList(1, open.size()), given);
        }
        return run(
                scope,
                sessionId,
                given.fields().keySet().stream()
                        .map(id -> Part.builder()
                                .functionResponse(FunctionResponse.builder()
                                        .id(id)
                                        .name(Functions.REQUEST_CONFIRMATION_FUNCTION_CALL_NAME)
                                        .response(Map.of("confirmed", given.bool(id))))
                                .build())
                        .toList());
    }

    @Override
    public void cancel(Scope scope, String sessionId) {
        turns.cancel(scope, sessionId);
    }

    private TurnEnd run(Scope scope, String sessionId, List<Part> parts) {
        Content message = Content.builder().role("user").parts(parts).build();
        return turns.await(
                scope,
                sessionId,
                end -> runner.runAsync(scope.id(), sessionId, message, config)
                        .subscribeOn(Schedulers.io())
                        .toList()
                        .map(RunnerRuntime::end)
                        .subscribe(end::complete, end::completeExceptionally)::dispose);
    }

    private static TurnEnd end(List<Event> events) {
        List<String> calls = events.stream()
                .flatMap(event -> event.functionCalls().stream())
                .flatMap(call -> call.id().stream())
                .toList();
        List<String> open = events.stream()
                .flatMap(event -> Functions.getAskUserConfirmationFunctionCalls(event).stream())
                .sorted(Comparator.comparing(request -> calls.indexOf(originalId(request))))
                .map(request -> request.id().orElseThrow())
                .toList();
        if (!open.isEmpty()) {
            return waiting(open, JsonObject.EMPTY);
        }
        if (events.isEmpty()) {
            return TurnEnd.completed("");
        }
        Event last = events.get(events.size() - 1);
        boolean cutOff = last.errorCode()
                .or(last::finishReason)
                .filter(reason -> reason.knownEnum() != FinishReason.Known.STOP)
                .isPresent();
        if (cutOff || !last.finalResponse()) {
            return TurnEnd.of(Outcome.INCOMPLETE);
        }
        return TurnEnd.completed(last.content().flatMap(Content::parts).orElse(List.of()).stream()
                .filter(part -> !part.thought().orElse(false))
                .flatMap(part -> part.text().stream())
                .collect(Collectors.joining()));
    }

    private static String originalId(FunctionCall request) {
        return request.args().orElseThrow().get("originalFunctionCall") instanceof FunctionCall original
                ? original.id().orElse("")
                : "";
    }

    private static TurnEnd waiting(List<String> open, JsonObject given) {
        JsonObject question =
                JsonObject.EMPTY.with("open", JsonArray.of(open, Json::of)).with("given", given);
        return new TurnEnd(Outcome.WAITING, "", null, question.toString());
    }

    @Override
    public void close() {
        runner.close().blockingAwait();
    }
}
