package dev.turnproof.selftest.store;

import dev.turnproof.selftest.fault.Fault;
import java.util.List;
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

    private static List<Fault> collect(List<Consumer<Faults>> parts) {
        var faults = new Faults();
        parts.forEach(part -> part.accept(faults));
        return faults.all();
    }
}
