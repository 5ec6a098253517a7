package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.finding.TwoThreads.eventually;
import static dev.turnproof.bridge.matrix.finding.TwoThreads.race;
import static dev.turnproof.bridge.matrix.stock.Stock.SPRING_MONGODB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mongodb.client.MongoClient;
import dev.turnproof.bridge.matrix.stock.OnServer;
import dev.turnproof.bridge.matrix.stock.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;

/** What the kit reports of Spring AI's MongoDB repository, shown without the kit. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class MongoFindingsTest {
    private static final String TWO_STEPS =
            "`saveAll` deletes the conversation's documents and then inserts the new ones, with no transaction.";

    private Server server;
    private MongoClient client;
    private ChatMemoryRepository repository;

    @BeforeAll
    void startServer(@TempDir Path directory) throws IOException {
        assumeTrue(Server.Kind.MONGODB.isAvailable(), "needs mongod on the PATH");
        server = new Server(Server.Kind.MONGODB, directory);
        client = OnServer.Mongo.client(server.port());
        repository = OnServer.Mongo.repository(client);
    }

    @AfterAll
    void stopServer() {
        if (client != null) {
            client.close();
            server.close();
        }
    }

    @Finding(
            title = "History is scrambled from 17 messages up on MongoDB",
            note =
                    "The messages of one save get the same time, to the millisecond, and a read sorts by nothing else. The default window holds 20.",
            restsOn = "The kit expects messages to come back in the order in which they were written.",
            rules = {"HIST-320", "HIST-328", "HIST-312"},
            on = SPRING_MONGODB)
    void historyIsScrambled() {
        assertThat(eventually(id -> {
                    repository.saveAll(id, said(17));
                    return !texts(repository.findByConversationId(id)).equals(texts(said(17)));
                }))
                .isTrue();
    }

    @Finding(
            title = "One tool message makes a conversation unreadable on MongoDB",
            note = "The save is accepted, and every later read throws.",
            promise =
                    "`ChatMemoryRepository.saveAll`: \"Replaces all the existing messages for the given conversation ID with the provided messages.\"",
            rules = "HIST-341",
            on = SPRING_MONGODB)
    void toolMessageIsUnreadable() {
        repository.saveAll(
                "tool",
                List.of(ToolResponseMessage.builder()
                        .responses(List.of(new ToolResponseMessage.ToolResponse("c1", "search", "dry")))
                        .build()));

        assertThatThrownBy(() -> repository.findByConversationId("tool"))
                .hasMessageContaining("Unsupported message type");
    }

    @Finding(
            title = "Images and other media are not saved on MongoDB",
            note = "A document has the text, the type and the metadata of a message, and nothing else.",
            promise =
                    "`ChatMemoryRepository.saveAll`: \"Replaces all the existing messages for the given conversation ID with the provided messages.\"",
            rules = "HIST-347",
            on = SPRING_MONGODB)
    void mediaAreDropped() {
        repository.saveAll("media", List.of(SpringAiFindingsTest.withPicture()));

        assertThat(((UserMessage) repository.findByConversationId("media").get(0)).getMedia())
                .isEmpty();
    }

    @Finding(
            title = "A metadata key with a dot fails the save on MongoDB, and the conversation is gone",
            note = "Spring Data refuses the key by default. The old messages have been deleted by then.",
            rules = "HIST-348",
            on = SPRING_MONGODB)
    void dottedKeyIsRefused() {
        repository.saveAll("dot", said(1));
        List<Message> dotted = List.of(
                UserMessage.builder().text("a").metadata(Map.of("a.b", 1)).build());

        assertThatThrownBy(() -> repository.saveAll("dot", dotted)).hasMessageContaining("contains dots");
        assertThat(repository.findByConversationId("dot")).isEmpty();
    }

    @Finding(
            title = "Half a surrogate pair is replaced on MongoDB",
            note = "It comes back as U+FFFD.",
            rules = "HIST-361",
            on = SPRING_MONGODB)
    void surrogateIsReplaced() {
        repository.saveAll("half", List.of(new UserMessage("\ud83d")));

        assertThat(texts(repository.findByConversationId("half"))).containsExactly("\ufffd");
    }

    @Finding(
            title = "A read during a save is empty or partial on MongoDB",
            note = TWO_STEPS,
            rules = "REV-323",
            on = SPRING_MONGODB)
    void readsSeeHalfASave() {
        var seen = new AtomicInteger();
        assertThat(eventually(id -> {
                    repository.saveAll(id, said(2));
                    race(
                            () -> repository.saveAll(id, said(2)),
                            () -> seen.set(IntStream.range(0, 4)
                                    .map(i ->
                                            repository.findByConversationId(id).size())
                                    .min()
                                    .orElseThrow()));
                    return seen.get() < 2;
                }))
                .isTrue();
    }

    @Finding(
            title = "Two simultaneous saves are both kept on MongoDB",
            note = TWO_STEPS,
            rules = {"REV-322", "REV-324", "REV-325"},
            on = SPRING_MONGODB)
    void savesAreBothKept() {
        assertThat(eventually(id -> {
                    race(() -> repository.saveAll(id, said(1)), () -> repository.saveAll(id, said(1)));
                    return repository.findByConversationId(id).size() == 2;
                }))
                .isTrue();
    }

    @Finding(
            title = "A process that dies during a save loses the whole conversation on MongoDB",
            note = TWO_STEPS,
            restsOn = "The kit claims `KILLABLE` for a store on a database. The Javadoc says nothing of crashes.",
            rules = "DUR-307",
            on = SPRING_MONGODB)
    void interruptedSaveLosesAll() {
        repository.saveAll("cut", said(2));
        // Nothing runs after the delete, as when the process is killed there.
        Message fatal = new UserMessage("a") {
            @Override
            public String getText() {
                throw new IllegalStateException("cut off");
            }
        };

        assertThatThrownBy(() -> repository.saveAll("cut", List.of(fatal))).hasMessage("cut off");
        assertThat(repository.findByConversationId("cut")).isEmpty();
    }

    @Finding(
            title = "A kill of MongoDB loses the last acknowledged saves",
            note =
                    "A standalone server acknowledges a write before its journal has it, unless the connection string says `journal=true`.",
            restsOn = "The database's defaults, and not the repository.",
            rules = {"DUR-309", "DUR-310"},
            on = SPRING_MONGODB)
    void serverLosesTheLastWrites() {
        assertThat(eventually(id -> {
                    repository.saveAll(id, said(1));
                    server.close();
                    try {
                        server.start();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    client.close();
                    client = OnServer.Mongo.client(server.port());
                    repository = OnServer.Mongo.repository(client);
                    return repository.findByConversationId(id).isEmpty();
                }))
                .isTrue();
    }

    private static List<Message> said(int count) {
        return IntStream.range(0, count)
                .<Message>mapToObj(i -> new UserMessage("m" + i))
                .toList();
    }

    private static List<String> texts(List<Message> messages) {
        return messages.stream().map(Message::getText).toList();
    }
}
