package dev.turnproof.bridge.springaialibaba;

import com.alibaba.cloud.ai.graph.checkpoint.BaseCheckpointSaver;
import com.alibaba.cloud.ai.graph.checkpoint.savers.file.FileSystemSaver;
import dev.turnproof.tck.fixture.Storage;
import java.nio.file.Path;

/** The stock saver on files, with its default serializer. It has findings, so it is no test of its own. */
public class OnFiles implements GraphSaverContract {
    static FileSystemSaver in(Path folder) {
        return FileSystemSaver.builder().targetFolder(folder).build();
    }

    @Override
    public BaseCheckpointSaver saver(Storage storage) {
        return in(storage.directory());
    }
}
