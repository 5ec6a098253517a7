package dev.turnproof.selftest.checkpoint;

import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.checkpoint.CheckpointSaver;
import dev.turnproof.tck.internal.harness.check.Effort;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** @param catches rule ids in turns with the words that each one's failure must hold */
record FaultySaver(String defect, Function<Path, CheckpointSaver> open, boolean shared, List<String> catches) {
    static FaultySaver of(String defect, Function<Path, CheckpointSaver> open, String... catches) {
        return new FaultySaver(defect, open, true, List.of(catches));
    }

    /** For a saver that does not claim to stand a second instance. */
    FaultySaver alone() {
        return new FaultySaver(defect, open, false, catches);
    }

    Fault fault() {
        Fault fault = Fault.of(defect, () -> new FolderFixture(defect, shared)).at(Effort.QUICK);
        for (int i = 0; i < catches.size(); i += 2) {
            fault = fault.caughtBy(catches.get(i), Pattern.compile(catches.get(i + 1)));
        }
        return fault;
    }
}
