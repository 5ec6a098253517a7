package dev.turnproof.selftest.transcript;

import dev.turnproof.selftest.fault.Fault;
import java.util.List;

/** The faulty transcript stores, for the gallery. */
public final class TranscriptFaults {
    private TranscriptFaults() {}

    public static List<Fault> all() {
        return Defect.all().stream()
                .map(defect -> Fault.of(defect.name(), () -> ShelfFixture.of(defect))
                        .from(defect.sources().toArray(String[]::new))
                        .caughtBy(defect.rule(), defect.evidence()))
                .toList();
    }
}
