package dev.turnproof.selftest.runtime;

import dev.turnproof.file.FileStore;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.EnumSet;
import java.util.Set;

/** Opens a faulty runtime on the file store. A child JVM learns its defect from the storage. */
final class FaultyRuntime implements RuntimeFixture {
    private final String defect;

    FaultyRuntime() {
        this("");
    }

    FaultyRuntime(String defect) {
        this.defect = defect;
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with("defect", defect);
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        var runtime = (SoundRuntime) RuntimeFaults.subjectWith(setup.storage().property("defect"));
        runtime.start(setup, FileStore.open(setup.storage().directory()));
        return runtime;
    }
}
