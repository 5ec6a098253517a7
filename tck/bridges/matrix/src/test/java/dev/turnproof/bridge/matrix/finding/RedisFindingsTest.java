package dev.turnproof.bridge.matrix.finding;

import static dev.turnproof.bridge.matrix.stock.Stock.LANGCHAIN4J_REDIS;
import static dev.turnproof.bridge.matrix.stock.Stock.LANGCHAIN4J_SYNCED_REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.bridge.matrix.stock.OnServer;
import dev.turnproof.bridge.matrix.stock.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the kit reports of LangChain4j's community store for Redis, shown without the kit. */
public class RedisFindingsTest {
    private Server server;
    private ChatMemoryStore store;

    @BeforeEach
    void startServer(@TempDir Path directory) throws IOException {
        assumeTrue(Server.Kind.REDIS.isAvailable(), "needs redis-server on the PATH");
        server = new Server(Server.Kind.REDIS, directory);
        store = OnServer.Redis.store(server.port());
    }

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @Finding(
            title = "The Redis store refuses to save no messages",
            note = "The old messages stay. A memory's `clear` calls `deleteMessages`, and is not affected.",
            restsOn =
                    "The kit expects a save to replace a conversation with any list. The Javadoc does not say whether the list may be empty.",
            rules = "HIST-303",
            on = {LANGCHAIN4J_REDIS, LANGCHAIN4J_SYNCED_REDIS})
    void emptySaveIsRefused() {
        assertThatThrownBy(() -> store.updateMessages("id", List.of())).hasMessageContaining("empty");
    }

    @Finding(
            title = "Half a surrogate pair is replaced on Redis",
            note = "It comes back as a question mark.",
            rules = "HIST-361",
            on = {LANGCHAIN4J_REDIS, LANGCHAIN4J_SYNCED_REDIS})
    void surrogateIsReplaced() {
        store.updateMessages("id", List.of(UserMessage.from("\ud83d")));

        assertThat(store.getMessages("id")).containsExactly(UserMessage.from("?"));
    }

    @Finding(
            title = "A kill of Redis loses what was saved since its last snapshot",
            note =
                    "By default Redis takes a snapshot once a minute at most. With `appendonly yes` and `appendfsync always` nothing was lost.",
            restsOn = "The database's defaults, and not the store.",
            rules = {"DUR-309", "DUR-310"},
            on = LANGCHAIN4J_REDIS)
    void serverLosesWrites() throws IOException {
        store.updateMessages("id", List.of(UserMessage.from("a")));

        server.close();
        server.start();

        assertThat(OnServer.Redis.store(server.port()).getMessages("id")).isEmpty();
    }
}
