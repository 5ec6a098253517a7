package dev.turnproof.tck.internal.runtime.script.provider;

import static dev.turnproof.tck.internal.runtime.script.provider.Shapes.typed;

import dev.turnproof.api.json.Json;
import dev.turnproof.api.json.JsonArray;
import dev.turnproof.api.json.JsonLiteral;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Credential;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenAI's Responses API. */
public final class ResponsesCall implements ProviderCall {
    private static final Pattern REASONING_MODEL = Pattern.compile("(o\\d|gpt-[5-9]).*");

    private final String id = ProviderIds.next("resp_");
    private final long created = Instant.now().getEpochSecond();
    private final JsonObject body;
    private final StoredResponses stored;
    private final ResponsesInput input;
    private final ModelRequest request;
    private final ResponsesOutput output;

    public ResponsesCall(JsonObject body, @Nullable Credential credential, StoredResponses stored) {
        this.body = body;
        this.stored = body.optional("store", Json::asBoolean).orElse(true) ? stored : new StoredResponses();
        input = new ResponsesInput(body, stored);
        output = new ResponsesOutput(this.stored);
        request = new ModelRequest(
                ModelRequest.Purpose.TURN,
                Shapes.string(body, "model"),
                input.messages(),
                Shapes.tools(Shapes.objects(body, "tools").stream(), "parameters"),
                Shapes.object(body, "reasoning").stringOrNull("effort"),
                credential);
    }

    @Override
    public ModelRequest request() {
        return request;
    }

    @Override
    public boolean streams() {
        return Shapes.flag(body, "stream");
    }

    private boolean reasons() {
        return request.reasoningEffort() != null
                || REASONING_MODEL.matcher(request.model()).matches();
    }

    @Override
    public Optional<String> whyReasoningIsOptional() {
        if (!reasons()) {
            return Optional.of("the request names neither a reasoning model nor a reasoning effort");
        }
        return input.lastCallHasItemId()
                ? Optional.empty()
                : Optional.of(
                        "the Responses API demands no reasoning item beside a call that comes without its item id");
    }

    @Override
    public String begin() {
        JsonObject response = response("in_progress");
        return output.event(typed("response.created").with("response", response))
                + output.event(typed("response.in_progress").with("response", response));
    }

    @Override
    public String reasoning(String signature) {
        return reasons() ? output.reasoning(signature) : "";
    }

    @Override
    public String text(String piece) {
        return output.text(piece);
    }

    @Override
    public String call(ToolCall call, List<String> arguments) {
        return output.call(call, arguments);
    }

    @Override
    public String end(ModelReply reply) {
        String closing = output.close(statusOf(reply));
        return closing + output.event(typed("response." + statusOf(reply)).with("response", finished(reply)));
    }

    @Override
    public String fail(ModelFailure failure, String message) {
        JsonObject error = Provider.OPENAI.error(failure, message).object("error");
        // The reference puts the error's fields in the event, and the service nests them.
        return output.event(error.with("type", "error").with("error", error))
                + output.event(typed("response.failed")
                        .with(
                                "response",
                                response("failed")
                                        .with("error", error.without("type").without("param"))));
    }

    @Override
    public Json whole(ModelReply reply) {
        Message said = reply.message();
        Reasoning.signatureOf(said).ifPresent(this::reasoning);
        if (!said.text().isEmpty() || said.toolCalls().isEmpty()) {
            text(said.text());
        }
        said.toolCalls().forEach(call -> call(call, List.of(call.arguments())));
        output.close(statusOf(reply));
        return finished(reply);
    }

    private static String statusOf(ModelReply reply) {
        return reply.finishReason().isCutOff() ? "incomplete" : "completed";
    }

    private JsonObject finished(ModelReply reply) {
        stored.keep(id, input.with(output.items()));
        long tokens = Shapes.tokens(request.messages());
        JsonObject usage = JsonObject.EMPTY
                .with("input_tokens", tokens)
                .with("input_tokens_details", JsonObject.EMPTY.with("cached_tokens", 0))
                .with("output_tokens", Shapes.tokens(reply))
                .with("output_tokens_details", JsonObject.EMPTY.with("reasoning_tokens", 0))
                .with("total_tokens", tokens + Shapes.tokens(reply));
        JsonObject response = response(statusOf(reply)).with("usage", usage);
        String reason = reply.finishReason() == FinishReason.LENGTH ? "max_output_tokens" : "content_filter";
        return reply.finishReason().isCutOff()
                ? response.with("incomplete_details", JsonObject.EMPTY.with("reason", reason))
                : response;
    }

    private JsonObject response(String status) {
        return JsonObject.EMPTY
                .with("id", id)
                .with("object", "response")
                .with("created_at", created)
                .with("status", status)
                .with("model", request.model())
                .with("output", JsonArray.of(output.items()))
                .with("error", JsonLiteral.NULL)
                .with("incomplete_details", JsonLiteral.NULL)
                .with("previous_response_id", body.stringOrNull("previous_response_id"))
                .with("parallel_tool_calls", true)
                .with("tool_choice", "auto")
                .with("tools", JsonArray.of(Shapes.objects(body, "tools")));
    }
}
