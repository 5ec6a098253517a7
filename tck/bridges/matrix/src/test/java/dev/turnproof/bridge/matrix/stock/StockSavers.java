package dev.turnproof.bridge.matrix.stock;

import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.MemorySaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.file.FileSystemSaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.postgresql.PostgresSaver;
import dev.turnproof.bridge.langgraph4j.CheckpointSaverContract;
import dev.turnproof.bridge.springaialibaba.GraphSaverContract;
import dev.turnproof.tck.fixture.Storage;
import java.net.URI;
import java.nio.file.Path;
import org.bsc.langgraph4j.serializer.std.ObjectStreamStateSerializer;
import org.bsc.langgraph4j.state.AgentState;

/** The checkpoint savers as they come. The two frameworks give their classes the same names. */
public final class StockSavers {
    private StockSavers() {}

    record LangGraph4jMemory() implements InMemory, CheckpointSaverContract {
        @Override
        public org.bsc.langgraph4j.checkpoint.MemorySaver saver(Storage storage) {
            return new org.bsc.langgraph4j.checkpoint.MemorySaver();
        }
    }

    public static final class LangGraph4jFiles implements CheckpointSaverContract {
        public static org.bsc.langgraph4j.checkpoint.FileSystemSaver in(Path folder) {
            return new org.bsc.langgraph4j.checkpoint.FileSystemSaver(
                    folder, new ObjectStreamStateSerializer<>(AgentState::new));
        }

        @Override
        public org.bsc.langgraph4j.checkpoint.FileSystemSaver saver(Storage storage) {
            return in(storage.directory());
        }
    }

    record AlibabaMemory() implements InMemory, GraphSaverContract {
        @Override
        public BaseCheckpointSaver saver(Storage storage) {
            return new MemorySaver();
        }
    }

    public static final class AlibabaFiles implements GraphSaverContract {
        public static FileSystemSaver in(Path folder) {
            return FileSystemSaver.builder().targetFolder(folder).build();
        }

        @Override
        public BaseCheckpointSaver saver(Storage storage) {
            return in(storage.directory());
        }
    }

    public static final class AlibabaPostgres extends OnDatabase implements GraphSaverContract {
        AlibabaPostgres() {
            super(AlibabaPostgres::schema);
        }

        public static String schema(Database database, Path directory) {
            String url = database.create(directory);
            builder(url).createTables(true).build();
            return url;
        }

        public static BaseCheckpointSaver at(String url) {
            return builder(url).build();
        }

        private static PostgresSaver.Builder builder(String url) {
            URI address = URI.create(url.substring("jdbc:".length()));
            return PostgresSaver.builder()
                    .host(address.getHost())
                    .port(address.getPort())
                    .user("postgres")
                    .password("postgres")
                    .database(address.getPath().substring(1));
        }

        @Override
        public BaseCheckpointSaver saver(Storage storage) {
            return at(storage.property(URL));
        }
    }
}
