package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps each memory as LangChain4j's own JSON, as a store on a database would. */
final class JsonStore implements ChatMemoryStore {
    private final Map<Object, String> memories = new ConcurrentHashMap<>();

    @Override
    public List<ChatMessage> getMessages(Object id) {
        return ChatMessageDeserializer.messagesFromJson(memories.getOrDefault(id, "[]"));
    }

    @Override
    public void updateMessages(Object id, List<ChatMessage> messages) {
        memories.put(id, ChatMessageSerializer.messagesToJson(messages));
    }

    @Override
    public void deleteMessages(Object id) {
        memories.remove(id);
    }
}
