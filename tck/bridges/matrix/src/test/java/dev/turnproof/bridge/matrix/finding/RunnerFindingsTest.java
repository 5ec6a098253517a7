package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.RUNNER;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.adk.agents.LlmAgent;
import com.google.adk.events.Event;
import com.google.adk.flows.llmflows.Functions;
import com.google.adk.models.BaseLlm;
import com.google.adk.models.BaseLlmConnection;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.adk.runner.Runner;
import com.google.adk.sessions.InMemorySessionService;
import com.google.adk.tools.FunctionTool;
import com.google.genai.types.Content;
import com.google.genai.types.FinishReason;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.Part;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.subscribers.TestSubscriber;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** The findings on {@code Runner}, shown with ADK and a model of canned replies alone. ADK calls its tools by reflection. */
public class RunnerFindingsTest {
    private final Queue<Part> replies = new ArrayDeque<>();
    private final List<List<Part>> requests = new ArrayList<>();
    private final InMemorySessionService sessions = new InMemorySessionService();
    private final Runner runner;
    private FinishReason.Known finish = FinishReason.Known.STOP;
    private Runnable duringTool = () -> {};
    private int runs;

    RunnerFindingsTest() {
        var unused = sessions.createSession("app", "user", Map.<String, Object>of(), "s")
                .blockingGet();
        var agent = LlmAgent.builder()
                .name("agent")
                .model(new CannedModel())
                .tools(FunctionTool.create(this, "lookup"), FunctionTool.create(this, "pay", true))
                .build();
        runner = Runner.builder()
                .appName("app")
                .agent(agent)
                .sessionService(sessions)
                .build();
    }

    private final class CannedModel extends BaseLlm {
        CannedModel() {
            super("canned");
        }

        @Override
        public Flowable<LlmResponse> generateContent(LlmRequest request, boolean stream) {
            requests.add(request.contents().stream()
                    .flatMap(content -> content.parts().orElseThrow().stream())
                    .toList());
            Part reply = replies.isEmpty() ? Part.fromText("done") : replies.remove();
            return Flowable.just(LlmResponse.builder()
                    .finishReason(new FinishReason(finish))
                    .content(Content.builder().role("model").parts(reply).build())
                    .build());
        }

        @Override
        public BaseLlmConnection connect(LlmRequest request) {
            throw new UnsupportedOperationException();
        }
    }

    public Map<String, Object> lookup() {
        duringTool.run();
        return Map.of("run", ++runs);
    }

    public Map<String, Object> pay() {
        return lookup();
    }

    @Finding(
            title = "Each repeat of an approval runs the tool again",
            note = "Nothing marks a confirmation as answered.",
            rules = "REV-105",
            on = RUNNER)
    void anApprovalThatIsSentAgainRunsTheToolAgain() {
        FunctionCall question = askToPay();
        send(answer(question, true));
        send(answer(question, true));
        assertThat(runs).isEqualTo(2);
    }

    @Finding(
            title = "An approval after a denial runs the tool",
            note = "Nothing marks a confirmation as answered.",
            restsOn = Finding.RUNTIME,
            rules = "TERM-112",
            on = RUNNER)
    void anApprovalAfterADenialRunsTheTool() {
        FunctionCall question = askToPay();
        send(answer(question, false));
        assertThat(runs).isZero();
        send(answer(question, true));
        assertThat(runs).isOne();
    }

    @Finding(
            title = "When a call id is used again, the earlier call gets the later result",
            note = "Results are matched to calls by id over the whole session, so the later call gets none.",
            restsOn = Finding.RUNTIME,
            rules = "HIST-112",
            on = RUNNER)
    void aCallIdThatIsUsedAgainGivesTheEarlierCallTheLaterResult() {
        for (String prompt : List.of("Oslo", "Lima")) {
            replies.add(call("lookup"));
            send(Part.fromText(prompt));
        }
        assertThat(results()).containsExactly(Map.of("run", 2));
    }

    @Finding(
            title = "A session accepts an answer to a question that it never asked",
            note = "The model is called and the turn succeeds. No tool runs, and nothing passes between users.",
            restsOn = Finding.RUNTIME,
            rules = "SCOPE-105",
            on = RUNNER)
    void anAnswerToNoQuestionCallsTheModel() {
        send(answer(
                FunctionCall.builder()
                        .id("never-asked")
                        .name("adk_request_confirmation")
                        .build(),
                true));

        assertThat(requests).hasSize(1);
        assertThat(runs).isZero();
    }

    @Finding(
            title = "A session that is deleted during a turn returns",
            note = "The turn's next append stores its whole copy in the `InMemorySessionService` again.",
            rules = "REV-108",
            on = RUNNER)
    void aSessionThatIsDeletedDuringATurnReturns() {
        send(Part.fromText("secret"));
        duringTool = () -> sessions.deleteSession("app", "user", "s").blockingAwait();
        replies.add(call("lookup"));
        send(Part.fromText("look"));

        assertThat(sessions.listEvents("app", "user", "s")
                        .blockingGet()
                        .events()
                        .get(0)
                        .stringifyContent())
                .isEqualTo("secret");
    }

    @Finding(
            title = "`Runner` runs a tool from a reply that was cut at the token limit",
            note = "The finish reason `MAX_TOKENS` does not keep the call from running.",
            rules = "TERM-106",
            on = RUNNER)
    void aToolRunsFromAReplyThatWasCutAtTheTokenLimit() {
        finish = FinishReason.Known.MAX_TOKENS;
        replies.add(call("lookup"));
        send(Part.fromText("look"));

        assertThat(runs).isOne();
    }

    @Finding(
            title = "`Runner` takes an empty reply for the answer",
            note = "The caller has to check for it.",
            rules = "TERM-107",
            on = RUNNER)
    void anEmptyReplyIsTheAnswer() {
        replies.add(Part.fromText(""));

        assertThat(send(Part.fromText("hello")))
                .singleElement()
                .matches(event -> event.finalResponse() && event.errorCode().isEmpty());
    }

    @Finding(
            title = "A cancel during a tool leaves its call without a result",
            note = "The next turn sends the model a history that providers refuse.",
            rules = {"TERM-121", "TERM-190"},
            stories = "Stop is pressed",
            on = RUNNER)
    void aCancelDuringAToolLeavesItsCallUnanswered() {
        var turn = new TestSubscriber<Event>();
        duringTool = turn::cancel;
        replies.add(call("lookup"));
        runner.runAsync("user", "s", Content.fromParts(Part.fromText("look"))).subscribe(turn);
        send(Part.fromText("next"));

        assertThat(requests.get(requests.size() - 1))
                .anyMatch(part -> part.functionCall().isPresent());
        assertThat(results()).isEmpty();
    }

    private FunctionCall askToPay() {
        replies.add(call("pay"));
        return send(Part.fromText("pay")).stream()
                .flatMap(event -> Functions.getAskUserConfirmationFunctionCalls(event).stream())
                .findFirst()
                .orElseThrow();
    }

    private static Part answer(FunctionCall question, boolean confirmed) {
        return Part.builder()
                .functionResponse(FunctionResponse.builder()
                        .id(question.id().orElseThrow())
                        .name(question.name().orElseThrow())
                        .response(Map.of("confirmed", confirmed)))
                .build();
    }

    /** Those in the last request to the model. */
    private List<Map<String, Object>> results() {
        return requests.get(requests.size() - 1).stream()
                .flatMap(part -> part.functionResponse().stream())
                .map(result -> result.response().orElseThrow())
                .toList();
    }

    private List<Event> send(Part part) {
        return runner.runAsync(
                        "user", "s", Content.builder().role("user").parts(part).build())
                .toList()
                .blockingGet();
    }

    private static Part call(String tool) {
        return Part.builder()
                .functionCall(FunctionCall.builder().id("call-1").name(tool).args(Map.of()))
                .build();
    }
}
