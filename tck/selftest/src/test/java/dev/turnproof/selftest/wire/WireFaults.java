package dev.turnproof.selftest.wire;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.Effort;
import java.util.List;
import java.util.stream.Stream;

/** Faulty servers and clients of the HTTP API. */
public final class WireFaults {

    private WireFaults() {}

    public static List<Fault> all() {
        return Stream.of(
                        FormatFaults.all(),
                        DeliveryFaults.all(),
                        EndingFaults.all(),
                        CommandFaults.all(),
                        ClientFaults.all())
                .flatMap(List::stream)
                .map(fault -> fault.at(Effort.QUICK))
                .toList();
    }
}
