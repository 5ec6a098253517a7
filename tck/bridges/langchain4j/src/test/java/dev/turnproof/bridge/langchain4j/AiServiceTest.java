package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;

/** A service with a memory for each id, on a correct store, keeps what LangChain4j promises. */
class AiServiceTest implements AiServicesContract {
    @Override
    public ChatMemoryProvider memory(Storage storage) {
        var store = new JsonStore();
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
