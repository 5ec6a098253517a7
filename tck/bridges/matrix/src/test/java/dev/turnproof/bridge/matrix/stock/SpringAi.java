package dev.turnproof.bridge.matrix.stock;

import dev.turnproof.bridge.springai.ChatMemoryContract;
import dev.turnproof.bridge.springai.ChatMemoryRepositoryContract;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import java.nio.file.Path;
import java.util.Locale;
import javax.sql.DataSource;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;

/** Spring AI's own repositories, and its memory on top of them. */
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

    static final class InMemory implements ChatMemoryRepositoryContract {
        @Override
        public ChatMemoryRepository open(Storage storage) {
            return new InMemoryChatMemoryRepository();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }

    static final class WindowInMemory implements ChatMemoryContract {
        @Override
        public ChatMemory open(Storage storage) {
            return MessageWindowChatMemory.builder().build();
        }

        @Override
        public Claims claims() {
            return Claims.inMemory();
        }
    }

    static final class Jdbc extends OnDatabase<ChatMemoryRepository> implements ChatMemoryRepositoryContract {
        Jdbc() {
            this(Database.H2);
        }

        Jdbc(Database database) {
            super(database);
        }

        @Override
        String create(Database database, Path directory) {
            return schema(database, directory);
        }

        @Override
        ChatMemoryRepository open(DataSource pool) {
            return repository(pool);
        }
    }

    static final class WindowOnJdbc extends OnDatabase<ChatMemory> implements ChatMemoryContract {
        WindowOnJdbc() {
            super(Database.POSTGRESQL);
        }

        @Override
        String create(Database database, Path directory) {
            return schema(database, directory);
        }

        @Override
        ChatMemory open(DataSource pool) {
            return MessageWindowChatMemory.builder()
                    .chatMemoryRepository(repository(pool))
                    .build();
        }
    }
}
