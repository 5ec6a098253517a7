package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.bridge.springai.ChatMemoryContract;
import dev.turnproof.bridge.springai.ChatMemoryRepositoryContract;
import java.nio.file.Path;
import java.util.Locale;
import javax.sql.DataSource;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;

/** Spring AI's JDBC repository, and its memory on top of that. */
public final class SpringAi {
    private SpringAi() {}

    /** An empty database with the schema that Spring AI ships for it. */
    public static String schema(Database database, Path directory) {
        String name = database.name().toLowerCase(Locale.ROOT);
        return database.create(directory, "org/springframework/ai/chat/memory/repository/jdbc/schema-" + name + ".sql");
    }

    public static ChatMemoryRepository repository(DataSource pool) {
        return JdbcChatMemoryRepository.builder().dataSource(pool).build();
    }

    static final class Jdbc extends OnDatabase.Pooled<ChatMemoryRepository> implements ChatMemoryRepositoryContract {
        Jdbc() {
            super(SpringAi::schema, SpringAi::repository);
        }
    }

    static final class WindowOnJdbc extends OnDatabase.Pooled<ChatMemory> implements ChatMemoryContract {
        WindowOnJdbc() {
            super(
                    SpringAi::schema,
                    pool -> MessageWindowChatMemory.builder()
                            .chatMemoryRepository(repository(pool))
                            .build());
        }
    }
}
