package dev.turnproof.bridge.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.junit.GateDefaults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** With the standard claims the service also meets a second instance, a restart and a kill. */
@GateDefaults("scenarios=src/test/resources/templates.yaml")
class DurableAiServiceTest implements AiServicesContract {
    @Override
    public ChatMemoryProvider memory(Storage storage) {
        var store = new OnFiles(storage.directory());
        return id -> MessageWindowChatMemory.builder()
                .id(id)
                .maxMessages(10)
                .chatMemoryStore(store)
                .build();
    }

    private record OnFiles(Path directory) implements ChatMemoryStore {
        @Override
        public List<ChatMessage> getMessages(Object id) {
            try {
                return Files.exists(file(id))
                        ? ChatMessageDeserializer.messagesFromJson(Files.readString(file(id)))
                        : List.of();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void updateMessages(Object id, List<ChatMessage> messages) {
            try {
                Path next = Files.createTempFile(directory, "next", "");
                Files.writeString(next, ChatMessageSerializer.messagesToJson(messages));
                Files.move(next, file(id), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void deleteMessages(Object id) {
            updateMessages(id, List.of());
        }

        private Path file(Object id) {
            return directory.resolve(id + ".json");
        }
    }
}
