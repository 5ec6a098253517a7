package dev.turnproof.selftest.checkpoint;

import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import java.io.IOException;
import java.nio.file.Files;

/** Opens the correct saver, or a faulty one. A child JVM finds the fault by its name in the storage. */
class FolderFixture implements CheckpointFixture {
    private static final String FAULT = "fault";

    private final String defect;
    private final boolean shared;

    FolderFixture() {
        this("", true);
    }

    FolderFixture(String defect, boolean shared) {
        this.shared = shared;
        this.defect = defect;
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with(FAULT, defect);
    }

    @Override
    public CheckpointSaver checkpoints(Storage storage) {
        String wanted = storage.property(FAULT);
        return wanted.isEmpty()
                ? new FolderSaver(storage.directory())
                : SaverFaults.named(wanted).open().apply(storage.directory());
    }

    @Override
    public boolean hasTenants() {
        return true;
    }

    @Override
    public Claims claims() {
        Claims claims = Claims.standard().with(Capability.BACKEND_RESTART, Capability.PRIVATE_STORAGE);
        return shared ? claims : claims.without(Capability.SHARED, Capability.MULTI_PROCESS);
    }

    @Override
    public void stopBackend(Storage storage) throws IOException {
        Files.createFile(storage.directory().resolve(FolderSaver.DOWN));
    }

    @Override
    public void startBackend(Storage storage) throws IOException {
        Files.deleteIfExists(storage.directory().resolve(FolderSaver.DOWN));
    }
}
