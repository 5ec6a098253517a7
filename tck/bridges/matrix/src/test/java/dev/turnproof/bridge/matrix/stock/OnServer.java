package dev.turnproof.bridge.matrix.stock;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.langchain4j.community.store.memory.chat.redis.RedisChatMemoryStore;
import dev.langchain4j.community.store.memory.chat.redis.StoreType;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.turnproof.bridge.langchain4j.ChatMemoryStoreContract;
import dev.turnproof.bridge.springai.ChatMemoryRepositoryContract;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.transcript.BridgeFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.repository.mongo.MongoChatMemoryRepository;
import org.springframework.data.mongodb.core.MongoTemplate;

/** A fixture with a server of its own, which the kit may kill. A child JVM needs only the port. */
public abstract class OnServer<T> implements BridgeFixture<T> {
    private Server.Kind kind = Server.Kind.REDIS;
    private @Nullable Server server;

    /** Apart from the constructor, which a child JVM calls without arguments. */
    OnServer<T> on(Server.Kind kind) {
        this.kind = kind;
        return this;
    }

    @Override
    public Claims claims() {
        return Claims.standard().with(Capability.PRIVATE_STORAGE, Capability.BACKEND_RESTART);
    }

    @Override
    public Storage provision(Storage storage) throws IOException {
        server = new Server(kind, Files.createDirectories(storage.directory().resolve("server")));
        return storage.with("port", String.valueOf(server.port()));
    }

    @Override
    public void stopBackend(Storage storage) {
        Objects.requireNonNull(server).close();
    }

    @Override
    public void startBackend(Storage storage) throws IOException {
        Objects.requireNonNull(server).start();
    }

    @Override
    public void release(Storage storage) {
        stopBackend(storage);
    }

    static int port(Storage storage) {
        return Integer.parseInt(storage.property("port"));
    }

    /** Spring AI's repository on MongoDB. */
    public static final class Mongo extends OnServer<ChatMemoryRepository> implements ChatMemoryRepositoryContract {
        private final Map<ChatMemoryRepository, MongoClient> clients =
                Collections.synchronizedMap(new IdentityHashMap<>());

        /** By default the driver waits 30 s for a server that is down, which is all the time that the kit allows. */
        public static MongoClient client(int port) {
            return MongoClients.create("mongodb://127.0.0.1:" + port + "/?serverSelectionTimeoutMS=3000");
        }

        public static ChatMemoryRepository repository(MongoClient client) {
            return MongoChatMemoryRepository.builder()
                    .mongoTemplate(new MongoTemplate(client, "chat"))
                    .build();
        }

        @Override
        public ChatMemoryRepository open(Storage storage) {
            MongoClient client = client(port(storage));
            ChatMemoryRepository repository = repository(client);
            clients.put(repository, client);
            return repository;
        }

        @Override
        public void close(ChatMemoryRepository repository) {
            Objects.requireNonNull(clients.remove(repository)).close();
        }
    }

    /** LangChain4j's community store, in the mode that needs no JSON module. */
    public static final class Redis extends OnServer<ChatMemoryStore> implements ChatMemoryStoreContract {
        public static ChatMemoryStore store(int port) {
            return RedisChatMemoryStore.builder()
                    .host("127.0.0.1")
                    .port(port)
                    .storeType(StoreType.STRING)
                    .build();
        }

        @Override
        public ChatMemoryStore open(Storage storage) {
            return store(port(storage));
        }
    }
}
