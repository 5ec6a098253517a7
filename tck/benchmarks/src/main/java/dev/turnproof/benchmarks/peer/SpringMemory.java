package dev.turnproof.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import dev.turnproof.benchmarks.stage.History;
import dev.turnproof.benchmarks.stage.Texts;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import javax.sql.DataSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/** Spring AI's chat memory on its JDBC repository, with a window that is as long as the history. */
public final class SpringMemory implements History.Source {
    public static final String NAME = "Spring AI JDBC memory";
    public static final String CLIENT_NAME = "Spring AI ChatClient";

    private static final ChatModel INSTANT =
            prompt -> new ChatResponse(List.of(new Generation(new AssistantMessage(Texts.message(1)))));

    private final ChatMemoryRepository repository;

    public SpringMemory(DataSource pool) {
        Schemas.create(pool, "org/springframework/ai/chat/memory/repository/jdbc");
        repository = JdbcChatMemoryRepository.builder().dataSource(pool).build();
    }

    @Override
    public History start(int messages) {
        ChatMemory memory = window(messages);
        return history(messages, (id, turn) -> memory.add(id, SpringMessages.turn(turn.prompt(), turn.reply())));
    }

    /** It rewrites the whole history at each turn, so one write leaves the same rows. */
    @Override
    public History grown(int messages) {
        return start(messages);
    }

    /** Conversations that grow by whole turns of a ChatClient with the memory advisor and an instant model. */
    public History.Source chatClient() {
        return messages -> {
            ChatClient client = ChatClient.builder(INSTANT)
                    .defaultAdvisors(
                            MessageChatMemoryAdvisor.builder(window(messages)).build())
                    .build();
            return history(
                    messages,
                    (id, turn) -> requireNonNull(client.prompt()
                            .user(turn.prompt())
                            .advisors(advisor -> advisor.param(ChatMemory.CONVERSATION_ID, id))
                            .call()
                            .content()));
        };
    }

    private record Exchange(String prompt, String reply) {}

    private ChatMemory window(int messages) {
        return MessageWindowChatMemory.builder()
                .chatMemoryRepository(repository)
                .maxMessages(messages)
                .build();
    }

    private History history(int messages, BiConsumer<String, Exchange> add) {
        String id = UUID.randomUUID().toString();
        repository.saveAll(id, SpringMessages.history(messages));
        return new History() {
            @Override
            public void addTurn(String prompt, String reply) {
                add.accept(id, new Exchange(prompt, reply));
            }

            @Override
            public List<String> read() {
                return repository.findByConversationId(id).stream()
                        .map(SpringMessages::text)
                        .toList();
            }
        };
    }
}
