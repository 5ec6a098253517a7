package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.GeminiContents.spelling;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Google's {@code generateContent} and {@code streamGenerateContent}. */
public final class GeminiCall implements ProviderCall {
    /** Its groups are the model and the method. */
    public static final Pattern PATH = Pattern.compile(".*/models/(.+):(generateContent|streamGenerateContent)");

    /** What Google documents as stand-ins for a signature that a client does not have. */
    private static final List<String> STAND_INS =
            List.of("skip_thought_signature_validator", "context_engineering_is_the_way_to_go");

    private final String id = ProviderIds.next("");
    private final ModelRequest request;
    private final boolean inChunks;
    private final boolean asEvents;
    private @Nullable String unsentSignature;

    public GeminiCall(URI address, JsonObject body, @Nullable Credential credential) {
        inChunks = address.getPath().endsWith(":streamGenerateContent");
        asEvents = String.valueOf(address.getQuery()).contains("alt=sse");
        Stream<JsonObject> declarations = Shapes.objects(body, "tools").stream()
                .flatMap(tool -> Shapes.objects(tool, spelling(tool, "functionDeclarations")).stream())
                .map(tool -> tool.has("parameters")
                        ? tool
                        : tool.with("parameters", tool.get(spelling(tool, "parametersJsonSchema"))));
        request = new ModelRequest(
                ModelRequest.Purpose.TURN,
                PATH.matcher(address.getPath()).replaceFirst("$1"),
                new GeminiContents(body).messages(),
                Shapes.tools(declarations, "parameters"),
                null,
                credential);
    }

    @Override
    public ModelRequest request() {
        return request;
    }

    @Override
    public boolean streams() {
        return inChunks && asEvents;
    }

    @Override
    public Optional<String> whyReasoningIsOptional() {
        if (request.model().matches("gemini-[12]\\..*")) {
            return Optional.of("models before Gemini 3 demand no thought signature back");
        }
        return request.messages().stream()
                .flatMap(message -> Reasoning.signatureOf(message).stream())
                .filter(STAND_INS::contains)
                .findAny()
                .map(standIn -> "Gemini takes " + standIn + " in place of a thought signature");
    }

    /** Google's clients know no comments. */
    @Override
    public String keepAlive() {
        return "\n\n";
    }

    @Override
    public String begin() {
        return "";
    }

    @Override
    public String reasoning(String signature) {
        unsentSignature = signature;
        return "";
    }

    @Override
    public String text(String piece) {
        return Shapes.data(response(List.of(textPart(piece)), null));
    }

    /** A call arrives whole or not at all. */
    @Override
    public String call(ToolCall call, List<String> arguments) {
        return callPart(new ToolCall(call.id(), call.name(), String.join("", arguments)))
                .map(part -> Shapes.data(response(List.of(part), null)))
                .orElse("");
    }

    @Override
    public String end(ModelReply reply) {
        return end("", reply);
    }

    @Override
    public String end(String piece, ModelReply reply) {
        return Shapes.data(response(List.of(textPart(piece)), reply));
    }

    /** In mid-stream the service writes its error as bare JSON, which is where its SDKs look for one. */
    @Override
    public String fail(ModelFailure failure, String message) {
        return Provider.GEMINI.error(failure, message).toString();
    }

    @Override
    public Json whole(ModelReply reply) {
        Message said = reply.message();
        unsentSignature = Reasoning.signatureOf(said).orElse(null);
        var parts = new ArrayList<JsonObject>();
        if (!said.text().isEmpty() || said.toolCalls().isEmpty()) {
            parts.add(textPart(said.text()));
        }
        said.toolCalls().forEach(call -> callPart(call).ifPresent(parts::add));
        return inChunks ? JsonArray.of(response(parts, reply)) : response(parts, reply);
    }

    private static JsonObject textPart(String text) {
        return JsonObject.EMPTY.with("text", text);
    }

    /** Only a reply's first call is signed. */
    private Optional<JsonObject> callPart(ToolCall call) {
        String signature = unsentSignature;
        unsentSignature = null;
        return Shapes.arguments(call)
                .map(args -> JsonObject.EMPTY
                        .with("id", call.id())
                        .with("name", call.name())
                        .with("args", args))
                .map(asked -> JsonObject.EMPTY.with("functionCall", asked).with("thoughtSignature", signature));
    }

    private JsonObject response(List<JsonObject> parts, @Nullable ModelReply finished) {
        JsonObject candidate = JsonObject.EMPTY
                .with("content", JsonObject.EMPTY.with("role", "model").with("parts", JsonArray.of(parts)))
                .with("finishReason", finished == null ? null : finishReason(finished))
                .with("index", 0);
        long input = Shapes.tokens(request.messages());
        long output = finished == null ? 0 : Shapes.tokens(finished);
        JsonObject usage = JsonObject.EMPTY
                .with("promptTokenCount", input)
                .with("candidatesTokenCount", output)
                .with("totalTokenCount", input + output);
        return JsonObject.EMPTY
                .with("candidates", JsonArray.of(candidate))
                .with("usageMetadata", usage)
                .with("modelVersion", request.model())
                .with("responseId", id);
    }

    private static String finishReason(ModelReply reply) {
        return switch (reply.finishReason()) {
            case STOP, TOOL_CALLS ->
                reply.message().toolCalls().stream()
                                .allMatch(call -> Shapes.arguments(call).isPresent())
                        ? "STOP"
                        : "MALFORMED_FUNCTION_CALL";
            case LENGTH -> "MAX_TOKENS";
            case CONTENT_FILTER -> "SAFETY";
        };
    }
}
