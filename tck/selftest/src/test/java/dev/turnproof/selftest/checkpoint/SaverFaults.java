package dev.turnproof.selftest.checkpoint;

import dev.turnproof.selftest.fault.Fault;
import java.util.List;
import java.util.stream.Stream;

/** Checkpoint savers with one defect each. */
public final class SaverFaults {
    private SaverFaults() {}

    public static List<Fault> all() {
        return savers().map(FaultySaver::fault).toList();
    }

    static FaultySaver named(String defect) {
        return savers().filter(saver -> saver.defect().equals(defect))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<FaultySaver> savers() {
        return Stream.of(
                        ThreadFaults.ALL,
                        EncodingFaults.ALL,
                        IsolationFaults.ALL,
                        SharingFaults.ALL,
                        SurvivalFaults.ALL)
                .flatMap(List::stream);
    }
}
