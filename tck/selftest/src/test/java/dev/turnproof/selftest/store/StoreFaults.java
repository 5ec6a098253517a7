package dev.turnproof.selftest.store;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.fixture.Fixture;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Faulty stores. */
public final class StoreFaults {
    private StoreFaults() {}

    /** The forty on which another conformance suite was measured. */
    public static List<Fault> baseline() {
        return collect(List.of(BaselineScopeFaults::addTo, BaselineWriteFaults::addTo, BaselineReadFaults::addTo));
    }

    public static List<Fault> others() {
        return collect(List.of(
                SessionFaults::addTo,
                ValueFaults::addTo,
                RevisionFaults::addTo,
                FastPathFaults::addTo,
                CatalogFaults::addTo,
                CursorFaults::addTo,
                AppendFaults::addTo,
                ReplayFaults::addTo,
                ArtifactFaults::addTo,
                ScopeFaults::addTo,
                NameFaults::addTo,
                InstanceFaults::addTo,
                RestartFaults::addTo,
                VolumeFaults::addTo,
                StructureFaults::addTo,
                OverflowFaults::addTo,
                SessionRaceFaults::addTo,
                PortRaceFaults::addTo,
                KillFaults::addTo,
                OutageFaults::addTo,
                PairFaults::addTo,
                LimitFaults::addTo,
                CommandFaults::addTo));
    }

    public static boolean isCombinable(Fault fault) {
        return fault.fixture().get() instanceof SoundFixture fixture && fixture.isPlainInMemory();
    }

    /** A store with both defects, if they are combinable and lie in different pieces. */
    public static Optional<Fixture> together(Fault one, Fault other) {
        return one.fixture().get() instanceof SoundFixture first
                        && other.fixture().get() instanceof SoundFixture second
                ? first.with(second)
                : Optional.empty();
    }

    private static List<Fault> collect(List<Consumer<Faults>> parts) {
        var faults = new Faults();
        parts.forEach(part -> part.accept(faults));
        return faults.all();
    }
}
