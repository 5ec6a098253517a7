package dev.turnproof.engine.demo;

import dev.turnproof.api.message.Message;
import dev.turnproof.api.message.Role;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.FinishReason;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelException;
import dev.turnproof.engine.model.ModelFailure;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The demo's script. It keeps no state, so a turn goes on in the same way after a restart. */
final class DemoModel implements Model {
    private static final int CONTEXT_WINDOW = 4_000;
    private static final String SUMMARY = "The person has been trying out the scripted demo.";
    private static final Pattern KEYWORD =
            Pattern.compile("\\b(story|search|email|plan|fail|limit|compact)", Pattern.CASE_INSENSITIVE);
    private static final String STORY = """
            A lighthouse keeper wrote every passing ship into a log before she told the harbour about it. One night \
            the telegraph line fell, and the harbour heard nothing after the fifth ship. She did not stop, and she did \
            not start again. She went on writing: a sixth ship, a seventh, an eighth. When the line was mended the \
            harbour asked only for what came after number five, and she read it out from the log. Two of those ships \
            had already been reported by a fisherman, but each had its number, so nobody counted them twice. Silence \
            on the line never meant that the night was over. The night was over when the log said so.""";

    private final Duration pause;

    DemoModel(Duration pause) {
        this.pause = pause;
    }

    @Override
    public int contextWindow(String modelName) {
        return CONTEXT_WINDOW;
    }

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        List<Message> messages = request.messages();
        String keyword = keywordOf(messages);
        boolean summary = request.purpose() == ModelRequest.Purpose.SUMMARY;
        ModelReply reply = summary ? ModelReply.text(SUMMARY) : replyTo(keyword, messages);
        for (String word : reply.message().text().split("(?<= )")) {
            // The story is slow enough to drop a connection in.
            cancellation.sleep(keyword.equals("story") ? pause.multipliedBy(2) : pause);
            deltas.accept(word);
        }
        if (!summary && keyword.equals("fail")) {
            throw new ModelException(ModelFailure.TRANSPORT, "the demo was asked to fail");
        }
        return reply;
    }

    private static String keywordOf(List<Message> messages) {
        String prompt = prompts(messages).reduce((earlier, later) -> later).orElse("");
        Matcher found = KEYWORD.matcher(prompt);
        return found.find() ? found.group().toLowerCase(Locale.ROOT) : "";
    }

    private static ModelReply replyTo(String keyword, List<Message> messages) {
        Message last = messages.get(messages.size() - 1);
        if (last.role() == Role.TOOL) {
            String lead = keyword.equals("plan") ? "Good choice. I will plan for this: " : "The tool says: ";
            return ModelReply.text(lead + last.text());
        }
        return switch (keyword) {
            case "story" -> ModelReply.text(STORY);
            case "search" -> call("Let me look that up. ", DemoTools.SEARCH.name(), "{\"query\":\"failed release\"}");
            case "email" ->
                call(
                        "I need your approval for that. ",
                        DemoTools.EMAIL.name(),
                        "{\"subject\":\"Release rolled back\"}");
            case "plan" ->
                call(
                        "One question first. ",
                        "ask_user",
                        "{\"question\":\"Where would you like to go?\",\"options\":[\"The coast\",\"The mountains\"]}");
            case "fail" -> ModelReply.text("This reply starts well, but the connection to the model is about to");
            case "limit" ->
                new ModelReply(
                        Message.assistant("This reply is cut off by the token limit in the middle of a"),
                        FinishReason.LENGTH,
                        null);
            case "compact" -> compact(messages);
            default ->
                ModelReply.text("I am a scripted demo, not a language model. This is prompt number "
                        + prompts(messages).count() + " in the history that I see. Try one of these: "
                        + String.join("; ", Demo.PROMPTS) + ".");
        };
    }

    /** The engine compacts when a provider says that the history is too long, so the demo says that. */
    private static ModelReply compact(List<Message> messages) {
        if (messages.stream()
                .anyMatch(message ->
                        message.role() == Role.SYSTEM && message.text().contains(SUMMARY))) {
            return ModelReply.text("I now see a summary in place of the older turns. You still see all of them.");
        }
        if (prompts(messages).count() == 1) {
            return ModelReply.text("There is nothing to compact yet. Ask me again.");
        }
        throw new ModelException(ModelFailure.CONTEXT_WINDOW, "the demo was asked to show compaction");
    }

    private static Stream<String> prompts(List<Message> messages) {
        return messages.stream().filter(message -> message.role() == Role.USER).map(Message::text);
    }

    private static ModelReply call(String text, String tool, String arguments) {
        return ModelReply.calls(text, List.of(new ToolCall("call_0", tool, arguments)));
    }
}
