package dev.turnproof.cli.store;

import dev.turnproof.api.id.Scope;
import dev.turnproof.api.store.Store;
import dev.turnproof.file.FileStore;
import dev.turnproof.file.internal.Damage;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.harness.check.QuietLog;
import dev.turnproof.tck.internal.harness.check.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file store, in the kit's temporary folder or on the file system of a user's directory. */
public class FileFixture implements StoreFixture {
    private final @Nullable Path parent;
    private @Nullable QuietLog afterDamage;

    public FileFixture() {
        this.parent = null;
    }

    /** Works in a new folder inside the directory and removes it afterwards, so what is there is never opened. */
    FileFixture(Path parent) {
        this.parent = parent;
    }

    @Override
    public Claims claims() {
        Claims claims = Claims.standard().with(Capability.CORRUPT, Capability.POWER_LOSS);
        return parent == null ? claims.with(Capability.PRIVATE_STORAGE) : claims;
    }

    /** Most of a rule's time is spent waiting for syncs, and a disk takes several at once. */
    @Override
    public int storagesAtOnce() {
        return 4;
    }

    @Override
    public Storage provision(Storage storage) throws IOException {
        if (parent == null) {
            return storage;
        }
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        return new Storage(
                Files.createTempDirectory(parent.toAbsolutePath(), ".turnproof-check-"), storage.properties());
    }

    @Override
    public void release(Storage storage) throws IOException {
        if (afterDamage != null) {
            afterDamage.close();
            afterDamage = null;
        }
        if (parent != null) {
            Workspace.deleteTree(storage.directory());
        }
    }

    @Override
    public Store open(Storage storage) {
        return FileStore.open(storage.directory());
    }

    @Override
    public void corrupt(Storage storage, Scope scope, String sessionId) throws Exception {
        // The store would warn about this damage in the middle of the progress lines.
        if (afterDamage == null) {
            afterDamage = new QuietLog(FileStore.class);
        }
        Damage.session(storage.directory(), scope, sessionId);
    }
}
