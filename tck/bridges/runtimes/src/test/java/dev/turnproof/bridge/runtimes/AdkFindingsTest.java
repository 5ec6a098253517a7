package dev.turnproof.bridge.runtimes;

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
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionResponse;
import com.google.genai.types.Part;
import io.reactivex.rxjava3.core.Flowable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;

/** The findings on {@code Runner}, shown with ADK and a model of canned replies alone. ADK calls its tools by reflection. */
public class AdkFindingsTest {
    private final Queue<Part> replies = new ArrayDeque<>();
    private final List<List<Part>> requests = new ArrayList<>();
    private final Runner runner;
    private int runs;

    AdkFindingsTest() {
        var sessions = new InMemorySessionService();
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
                    .content(Content.builder().role("model").parts(reply).build())
                    .build());
        }

        @Override
        public BaseLlmConnection connect(LlmRequest request) {
            throw new UnsupportedOperationException();
        }
    }

    public Map<String, Object> lookup() {
        return Map.of("run", ++runs);
    }

    public Map<String, Object> pay() {
        return lookup();
    }

    @Test
    void anApprovalThatIsSentAgainRunsTheToolAgain() {
        FunctionCall question = askToPay();
        send(answer(question, true));
        send(answer(question, true));
        assertThat(runs).isEqualTo(2);
    }

    @Test
    void anApprovalAfterADenialRunsTheTool() {
        FunctionCall question = askToPay();
        send(answer(question, false));
        assertThat(runs).isZero();
        send(answer(question, true));
        assertThat(runs).isOne();
    }

    @Test
    void aCallIdThatIsUsedAgainGivesTheEarlierCallTheLaterResult() {
        for (String prompt : List.of("Oslo", "Lima")) {
            replies.add(call("lookup"));
            send(Part.fromText(prompt));
        }
        assertThat(results()).containsExactly(Map.of("run", 2));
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
