package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.finding.TwoThreads.eventually;
import static dev.turnproof.bridge.matrix.finding.TwoThreads.race;
import static dev.turnproof.bridge.matrix.stock.Stock.SPRING_H2;
import static dev.turnproof.bridge.matrix.stock.Stock.SPRING_MARIADB;
import static dev.turnproof.bridge.matrix.stock.Stock.SPRING_POSTGRESQL;
import static dev.turnproof.bridge.matrix.stock.Stock.WINDOW_MEMORY;
import static dev.turnproof.bridge.matrix.stock.Stock.WINDOW_POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnproof.bridge.matrix.stock.Database;
import dev.turnproof.bridge.matrix.stock.SpringAi;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;

/** What the kit reports of Spring AI, shown without the kit. */
public class SpringAiFindingsTest extends WithDatabases {
    @Finding(
            title = "Two simultaneous `saveAll` calls leave the messages of both",
            note =
                    "`saveAll` deletes and inserts in one transaction, but locks nothing that stands for the conversation. Neither delete sees the other's new rows, so both lists stay, interleaved, and nothing throws.",
            rules = {"REV-322", "REV-325"},
            on = {SPRING_POSTGRESQL, SPRING_H2})
    void simultaneousSavesAreBothKept() {
        var repository = on(Database.POSTGRESQL);

        assertThat(eventually(id -> {
                    race(() -> repository.saveAll(id, said("a")), () -> repository.saveAll(id, said("b")));
                    return repository.findByConversationId(id).size() == 2;
                }))
                .isTrue();
    }

    @Finding(
            title = "Two simultaneous `add` calls lose a message or double the history",
            note =
                    "`MessageWindowChatMemory.add` loads the conversation, adds to it and saves it all. One save can undo the other, or a `clear`, on any repository. On JDBC the two saves can also both be kept, which doubles the history.",
            rules = {"REV-321", "REV-324", "REV-325"},
            on = {WINDOW_POSTGRESQL, WINDOW_MEMORY})
    void simultaneousAddsLoseOrDouble() {
        ChatMemory memory = MessageWindowChatMemory.builder()
                .chatMemoryRepository(on(Database.POSTGRESQL))
                .build();
        var sizes = new HashSet<Integer>();

        eventually(id -> {
            memory.add(id, said("earlier"));
            race(() -> memory.add(id, said("a")), () -> memory.add(id, said("b")));
            sizes.add(memory.get(id).size());
            return sizes.containsAll(List.of(2, 4));
        });

        assertThat(sizes).as("sizes seen where three messages were added").contains(2, 4);
    }

    @Finding(
            title = "First saves of different conversations deadlock on MariaDB",
            note =
                    "Under the default REPEATABLE READ, deleting rows that do not exist locks a gap in the index, and each insert then waits for the other's gap. The caller gets the database's error.",
            restsOn =
                    "The kit claims `CONCURRENT` for a store on a database. The Javadoc of `ChatMemoryRepository` says nothing of threads.",
            rules = {"REV-320", "REV-325"},
            on = SPRING_MARIADB)
    void firstSavesDeadlock() {
        var repository = on(Database.MARIADB);

        assertThat(eventually(id -> race(
                                () -> repository.saveAll("a" + id.substring(1), said("a")),
                                () -> repository.saveAll("a" + id.substring(2), said("b")))
                        .contains("Deadlock")))
                .isTrue();
    }

    @Finding(
            title = "Conversation ids that differ in case, trailing spaces or accents are one conversation on MariaDB",
            note =
                    "The shipped schema names no collation, so the id column gets the database's, here `utf8mb4_general_ci`. It matters where ids are made from user names or Base64.",
            restsOn = Finding.DISTINCT_IDS,
            rules = {"SCOPE-302", "SCOPE-303", "SCOPE-304"},
            on = SPRING_MARIADB)
    void idsIgnoreCase() {
        var repository = on(Database.MARIADB);

        repository.saveAll("alice", said("secret"));

        assertThat(repository.findByConversationId("ALICE ")).hasSize(1);
    }

    @Finding(
            title = "Tool calls and their results are not saved",
            note = "`saveAll` leaves them out and logs a warning.",
            promise =
                    "`ChatMemoryRepository.saveAll`: \"Replaces all the existing messages for the given conversation ID with the provided messages.\"",
            documented =
                    "Spring AI's reference says that this repository does not support tool call messages, and recommends spring-ai-session.",
            rules = "HIST-341",
            on = {SPRING_H2, SPRING_POSTGRESQL, SPRING_MARIADB, WINDOW_POSTGRESQL})
    void toolCallsAreDropped() {
        var repository = on(Database.H2);
        var call = new AssistantMessage.ToolCall("c1", "function", "search", "{}");

        repository.saveAll(
                "id",
                List.of(AssistantMessage.builder().toolCalls(List.of(call)).build()));

        assertThat(repository.findByConversationId("id")).isEmpty();
    }

    @Finding(
            title = "Message metadata is not saved",
            note = "The table has no column for it.",
            rules = "HIST-345",
            on = {SPRING_H2, SPRING_POSTGRESQL, SPRING_MARIADB, WINDOW_POSTGRESQL})
    void metadataIsDropped() {
        var repository = on(Database.H2);

        repository.saveAll(
                "id",
                List.of(UserMessage.builder()
                        .text("a")
                        .metadata(Map.of("signature", "s"))
                        .build()));

        assertThat(repository.findByConversationId("id").get(0).getMetadata()).doesNotContainKey("signature");
    }

    @Finding(
            title = "A conversation id of 37 characters is refused",
            note = "The shipped schemas have `VARCHAR(36)`.",
            rules = "SCOPE-309",
            on = {SPRING_H2, SPRING_POSTGRESQL, SPRING_MARIADB, WINDOW_POSTGRESQL})
    void longIdIsRefused() {
        var repository = on(Database.H2);

        assertThatThrownBy(() -> repository.saveAll("x".repeat(37), said("a"))).hasMessageContaining("too long");
    }

    @Finding(
            title = "A message over 64 KiB is refused on MariaDB",
            note = "The shipped schema has a `TEXT` column.",
            rules = "HIST-364",
            on = SPRING_MARIADB)
    void largeMessageIsRefused() {
        var repository = on(Database.MARIADB);

        assertThatThrownBy(() -> repository.saveAll("id", said("x".repeat(70_000))))
                .hasMessageContaining("too long");
    }

    @Finding(
            title = "Text with U+0000 is refused on PostgreSQL",
            note = "PostgreSQL's `text` cannot hold it. The refusal is clear and changes nothing.",
            rules = "HIST-360",
            on = {SPRING_POSTGRESQL, WINDOW_POSTGRESQL})
    void nulIsRefused() {
        var repository = on(Database.POSTGRESQL);

        assertThatThrownBy(() -> repository.saveAll("id", said("a\0b"))).hasMessageContaining("0x00");
    }

    @Finding(
            title = "Half a surrogate pair is replaced",
            note = "The driver puts a question mark in its place. Text that was cut by `substring` can end in one.",
            rules = "HIST-361",
            on = {SPRING_POSTGRESQL, SPRING_MARIADB, WINDOW_POSTGRESQL})
    void surrogateIsReplaced() {
        var repository = on(Database.POSTGRESQL);

        repository.saveAll("id", said("\ud83d"));

        assertThat(repository.findByConversationId("id").get(0).getText()).isEqualTo("?");
    }

    @Finding(
            title = "Images and other media are not saved",
            note = "The table has no column for them.",
            promise =
                    "`ChatMemoryRepository.saveAll`: \"Replaces all the existing messages for the given conversation ID with the provided messages.\"",
            rules = "HIST-347",
            on = {SPRING_H2, SPRING_POSTGRESQL, SPRING_MARIADB, WINDOW_POSTGRESQL})
    void mediaAreDropped() {
        var repository = on(Database.H2);

        repository.saveAll("id", List.of(withPicture()));

        assertThat(((UserMessage) repository.findByConversationId("id").get(0)).getMedia())
                .isEmpty();
    }

    static UserMessage withPicture() {
        return UserMessage.builder()
                .text("Look")
                .media(Media.builder()
                        .mimeType(Media.Format.IMAGE_PNG)
                        .data(new byte[] {1})
                        .build())
                .build();
    }

    private ChatMemoryRepository on(Database database) {
        return SpringAi.repository(pool(database, SpringAi::schema));
    }

    private static List<Message> said(String text) {
        return List.of(new UserMessage(text));
    }
}
