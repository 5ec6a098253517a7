package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.turnproof.tck.runtime.RuntimeSetup;
import dev.turnproof.tck.runtime.SavedSession;
import dev.turnproof.tck.runtime.TestTool;
import java.util.List;

/** The kit's model and tools in LangChain4j's types, for any runtime that is built on those. */
public record ScriptedParts(RuntimeSetup setup) {
    private static final String SCRIPTED = "scripted";

    public ChatModel model() {
        return OpenAiChatModel.builder()
                .baseUrl(setup.modelUrl().toString())
                .apiKey(SCRIPTED)
                .modelName(SCRIPTED)
                .maxRetries(0)
                .build();
    }

    public StreamingChatModel streamingModel() {
        return OpenAiStreamingChatModel.builder()
                .baseUrl(setup.modelUrl().toString())
                .apiKey(SCRIPTED)
                .modelName(SCRIPTED)
                .build();
    }

    public ToolExecutor executor() {
        return (request, memoryId) -> setup.tools().run(request.name(), request.arguments());
    }

    /** For {@code lookup} and {@code transfer}. */
    public static ToolSpecification specification(TestTool tool) {
        return ToolSpecification.builder()
                .name(tool.toolName())
                .description(tool.description())
                .parameters(JsonObjectSchema.builder()
                        .addStringProperty("query")
                        .addIntegerProperty("id")
                        .required("query")
                        .build())
                .build();
    }

    public static SavedSession session(List<ChatMessage> messages) {
        return SavedSession.of(messages.stream().map(ChatMessages::read).toList());
    }
}
