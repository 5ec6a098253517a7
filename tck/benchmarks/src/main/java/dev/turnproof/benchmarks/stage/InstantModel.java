package dev.turnproof.benchmarks.stage;

import dev.turnproof.api.json.JsonObject;
import dev.turnproof.api.message.ToolCall;
import dev.turnproof.api.store.Store;
import dev.turnproof.engine.Engine;
import dev.turnproof.engine.EngineBuilder;
import dev.turnproof.engine.model.Cancellation;
import dev.turnproof.engine.model.Model;
import dev.turnproof.engine.model.ModelReply;
import dev.turnproof.engine.model.ModelRequest;
import dev.turnproof.engine.tool.Tool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Replies at once with 500 bytes. A few prompts make it do something else first. */
public final class InstantModel implements Model {
    /** Parks the turn on a question. */
    public static final String ASK = "ask";

    /** Waits until the turn is cancelled. */
    public static final String HOLD = "hold";

    /** With a number of bytes after it, calls a tool that saves an artifact of that size. */
    public static final String SAVE = "save ";

    /** An engine whose context window is so large that it never compacts. */
    public static EngineBuilder engine(Store store) {
        var contents = new ConcurrentHashMap<Integer, byte[]>();
        Tool save = Tool.of("save", "Saves a file.", JsonObject.EMPTY.with("type", "object"), (arguments, context) -> {
            byte[] content =
                    contents.computeIfAbsent((int) JsonObject.parse(arguments).integer("bytes"), Texts::noise);
            return context.saveArtifact("noise.bin", "application/octet-stream", content)
                    .id();
        });
        return Engine.builder(new InstantModel())
                .store(store)
                .contextWindow(Integer.MAX_VALUE)
                .tool(save);
    }

    @Override
    public ModelReply generate(ModelRequest request, Consumer<String> deltas, Cancellation cancellation) {
        String last = request.messages().get(request.messages().size() - 1).text();
        if (last.equals(ASK)) {
            return call("ask_user", JsonObject.EMPTY.with("question", "Which one?"));
        }
        if (last.startsWith(SAVE)) {
            return call("save", JsonObject.EMPTY.with("bytes", Long.parseLong(last.substring(SAVE.length()))));
        }
        if (last.equals(HOLD)) {
            cancellation.sleep(Duration.ofMinutes(1));
        }
        deltas.accept(Texts.message(1));
        return ModelReply.text(Texts.message(1));
    }

    private static ModelReply call(String tool, JsonObject arguments) {
        return ModelReply.calls("", List.of(new ToolCall("call", tool, arguments.toString())));
    }
}
