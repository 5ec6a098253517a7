package dev.turnproof.selftest.wire;

import dev.turnproof.tck.http.subject.ServerFixture;
import java.util.List;
import java.util.stream.Stream;

/**
 * A faulty server or client, and how the kit must catch it.
 *
 * @param symptom a regular expression that the failure contains
 */
public record WireFault(String name, String rule, String symptom, ServerFixture fixture) {

    public static List<WireFault> all() {
        return Stream.of(
                        FormatFaults.all(),
                        DeliveryFaults.all(),
                        EndingFaults.all(),
                        CommandFaults.all(),
                        ClientFaults.all())
                .flatMap(List::stream)
                .toList();
    }

    /** Whether it shows only as something that never comes, and so costs a whole timeout. */
    public boolean hangs() {
        return symptom.contains("The kit waited") || symptom.contains("was still");
    }

    @Override
    public String toString() {
        return rule + " catches: " + name;
    }
}
