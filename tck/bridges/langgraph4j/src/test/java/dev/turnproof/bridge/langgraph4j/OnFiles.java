package dev.turnproof.bridge.langgraph4j;

import dev.turnproof.tck.fixture.Storage;
import java.nio.file.Path;
import org.bsc.langgraph4j.checkpoint.BaseCheckpointSaver;
import org.bsc.langgraph4j.checkpoint.FileSystemSaver;
import org.bsc.langgraph4j.serializer.std.ObjectStreamStateSerializer;
import org.bsc.langgraph4j.state.AgentState;

/** The stock saver on files. It has findings, so it is no test of its own. */
public class OnFiles implements CheckpointSaverContract {
    static FileSystemSaver in(Path folder) {
        return new FileSystemSaver(folder, new ObjectStreamStateSerializer<>(AgentState::new));
    }

    @Override
    public BaseCheckpointSaver saver(Storage storage) {
        return in(storage.directory());
    }
}
