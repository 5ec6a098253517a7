package dev.turnproof.selftest.runtime;

import static dev.turnproof.selftest.runtime.RuntimeFaults.fault;
import static dev.turnproof.tck.internal.runtime.script.ScriptedModel.replyTo;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.json.Json;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.TurnEnd;
import dev.turnproof.tck.runtime.reference.ReferenceRuntime;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runtimes that show the model another history than the one that happened. */
final class HistoryFaults {
    static final List<Fault> ALL = List.of(
            stateless(),
            oneMemory(),
            parsesText(),
            trimsText(),
            keepsCarriageReturns(),
            keepsDeleted(),
            sortsIdsAsText(),
            foldsToolRound(),
            roundsArguments(),
            skipsAnsweredIds(),
            firstCallOnly(),
            resultsOnSuccessOnly(),
            windowByCount());

    private HistoryFaults() {}

    private static Fault stateless() {
        return fault("history is not loaded", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.subList(lastPrompt(history), history.size());
                    }
                })
                .caughtBy("HIST-101", "lacks the turn \"one\"")
                .caughtBy("HIST-190", "is missing");
    }

    private static Fault oneMemory() {
        return fault("one memory for all of a scope's sessions", () -> new SoundRuntime() {
                    @Override
                    public String create(Scope scope) {
                        return owners.keySet().stream()
                                .filter(id -> scope.equals(owners.get(id)))
                                .findAny()
                                .orElseGet(() -> super.create(scope));
                    }
                })
                .caughtBy("HIST-102", "\"user: one\" is surplus");
    }

    private static Fault parsesText() {
        return fault("text that is valid JSON is parsed", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return super.send(
                                scope,
                                id,
                                prompt.startsWith("{") ? Json.parse(prompt).toString() : prompt,
                                requestId);
                    }
                })
                .from("mastra-ai/mastra#5482")
                .caughtBy("HIST-103", "never called with this prompt");
    }

    private static Fault trimsText() {
        return fault("prompts are trimmed", () -> new SoundRuntime() {
                    @Override
                    public TurnEnd send(Scope scope, String id, String prompt, @Nullable String requestId) {
                        return super.send(scope, id, prompt.strip(), requestId);
                    }
                })
                .caughtBy("HIST-104", "never called with this prompt");
    }

    private static Fault keepsCarriageReturns() {
        RuntimeFixture fixture = setup -> new ReferenceRuntime(ReferenceRuntime.builder(
                        (request, deltas, cancellation) -> {
                            HttpRequest post = HttpRequest.newBuilder(
                                            URI.create(setup.modelUrl() + "/chat/completions"))
                                    .POST(HttpRequest.BodyPublishers.ofString(
                                            "{\"stream\":true,\"messages\":[{\"role\":\"user\",\"content\":\"one\"}]}"))
                                    .build();
                            String stream = HttpClient.newHttpClient()
                                    .sendAsync(post, HttpResponse.BodyHandlers.ofString())
                                    .join()
                                    .body();
                            if (!List.of(stream.split("\n", -1)).contains("data: [DONE]")) {
                                throw new ModelException(ModelFailure.TRANSPORT, "no end");
                            }
                            return ModelReply.text("re: one");
                        },
                        setup.tools())
                .build());
        return Fault.of("the stream is split at line feeds alone", () -> fixture)
                .caughtBy("HIST-107", "send \"one\" came to: failed");
    }

    private static Fault keepsDeleted() {
        return fault("delete leaves the messages", () -> new SoundRuntime() {
                    @Override
                    public void delete(Scope scope, String id) {}
                })
                .caughtBy("HIST-105", "which was deleted");
    }

    private static Fault sortsIdsAsText() {
        return fault("messages are ordered by id as text", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return IntStream.range(0, history.size())
                                .boxed()
                                .sorted(Comparator.comparing(String::valueOf))
                                .map(history::get)
                                .toList();
                    }
                })
                .from("anomalyco/opencode#38798")
                .caughtBy("HIST-106", "Expected: completed with \"re: turn 1\"");
    }

    private static Fault foldsToolRound() {
        return fault("an earlier tool round keeps its call and loses its result", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return IntStream.range(0, history.size())
                                .filter(i -> i > lastPrompt(history)
                                        || history.get(i).role() != Role.TOOL)
                                .mapToObj(history::get)
                                .toList();
                    }
                })
                .from("spring-projects/spring-ai#6340")
                .caughtBy("HIST-110", "has no result");
    }

    private static Fault roundsArguments() {
        return fault("tool arguments pass through a double", () -> new SoundRuntime() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        return withCalls(
                                reply,
                                calls -> calls.map(call -> new ToolCall(
                                        call.id(),
                                        call.name(),
                                        Pattern.compile("\\d{16}")
                                                .matcher(call.arguments())
                                                .replaceAll(
                                                        digits -> "" + (long) Double.parseDouble(digits.group())))));
                    }
                })
                .from("earendil-works/pi#8943")
                .caughtBy("HIST-111", "9007199254740992");
    }

    private static Fault skipsAnsweredIds() {
        return fault("a call id that was answered once is skipped for good", () -> new SoundRuntime() {
                    @Override
                    ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
                        ModelReply reply = super.generate(request, deltas, cancellation);
                        boolean answered = reply.message().toolCalls().stream()
                                .anyMatch(call -> request.messages().stream()
                                        .anyMatch(message -> call.id().equals(message.toolCallId())));
                        return answered
                                ? ModelReply.text(replyTo(request.messages()
                                        .get(lastPrompt(request.messages()))
                                        .text()))
                                : reply;
                    }
                })
                .from("langchain-ai/langchainjs#10170")
                .caughtBy("HIST-112", "\"Lima\" ran 0 times");
    }

    private static Fault firstCallOnly() {
        return fault("only a reply's first call runs", () -> new SoundRuntime() {
                    @Override
                    ModelReply heard(ModelReply reply) {
                        return withCalls(reply, calls -> calls.limit(1));
                    }
                })
                .caughtBy("HIST-113", "\"call: lookup a\" is missing");
    }

    private static Fault resultsOnSuccessOnly() {
        return fault("only a tool that returns gets a result", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.stream()
                                .filter(message -> message.role() != Role.TOOL
                                        || message.text().startsWith("found"))
                                .toList();
                    }
                })
                .from("charmbracelet/crush#529")
                .caughtBy("HIST-114", "has no result")
                .caughtBy("TERM-121", "has no result");
    }

    private static Fault windowByCount() {
        return fault("the window cuts between a call and its result", () -> new SoundRuntime() {
                    @Override
                    List<Message> shown(List<Message> history) {
                        return history.subList(Math.max(0, history.size() - 10), history.size());
                    }
                })
                .from("spring-projects/spring-ai#5940")
                .caughtBy("HIST-115", "follows no call");
    }

    private static int lastPrompt(List<Message> history) {
        return history.stream().map(Message::role).toList().lastIndexOf(Role.USER);
    }

    private static ModelReply withCalls(ModelReply reply, UnaryOperator<Stream<ToolCall>> change) {
        return new ModelReply(
                Message.assistant(
                        reply.message().text(),
                        change.apply(reply.message().toolCalls().stream()).toList()),
                reply.finishReason(),
                null);
    }
}
