package dev.turnproof.selftest.runtime;

import dev.turnproof.file.FileStore;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens a faulty runtime on the file store. A child JVM learns the fault's name from the storage. */
final class FaultyRuntime implements RuntimeFixture {
    private final @Nullable RuntimeFault fault;

    FaultyRuntime() {
        fault = null;
    }

    FaultyRuntime(RuntimeFault fault) {
        this.fault = fault;
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with("fault", String.valueOf(fault));
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        String name = setup.storage().property("fault");
        RuntimeFault chosen = fault != null
                ? fault
                : RuntimeFault.all().stream()
                        .filter(known -> known.name().equals(name))
                        .findFirst()
                        .orElseThrow();
        var runtime = (SoundRuntime) chosen.subject().get();
        runtime.start(setup, FileStore.open(setup.storage().directory()));
        return runtime;
    }
}
