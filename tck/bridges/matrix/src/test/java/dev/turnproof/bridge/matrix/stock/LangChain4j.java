package dev.turnproof.bridge.matrix.stock;

import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.turnproof.bridge.langchain4j.AiServicesContract;
import dev.turnproof.bridge.langchain4j.ChatMemoryStoreContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;

/** LangChain4j's own store, and an AI service on it. */
final class LangChain4j {
    private LangChain4j() {}

    static final class InMemory implements ChatMemoryStoreContract {
        @Override
        public ChatMemoryStore open(Storage storage) {
            return new InMemoryChatMemoryStore();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }

    record Service(boolean streams) implements AiServicesContract {
        @Override
        public ChatMemoryProvider memory(Storage storage) {
            var store = new InMemoryChatMemoryStore();
            return id -> MessageWindowChatMemory.builder()
                    .id(id)
                    .maxMessages(10)
                    .chatMemoryStore(store)
                    .build();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }
}
