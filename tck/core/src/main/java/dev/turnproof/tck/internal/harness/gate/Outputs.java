package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.ReportFolder;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The files that a check writes. What would keep it from writing them is found before the first rule runs. */
final class Outputs {
    private final GateOptions options;
    private final Baseline toUpdate;

    Outputs(GateOptions options, Baseline baseline, Collection<RuleInfo> expected) {
        this.options = options;
        // Reading it first also keeps a file that is no baseline from being overwritten.
        this.toUpdate = options.writeBaseline()
                .filter(Files::exists)
                .map(file -> Baseline.read(file, expected))
                .orElse(baseline);
        options.report().ifPresent(Outputs::makeFolder);
        options.writeBaseline().map(file -> file.toAbsolutePath().getParent()).ifPresent(Outputs::makeFolder);
    }

    private static void makeFolder(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new CannotRunException("The folder " + folder + " cannot be made: " + Show.error(e));
        }
    }

    List<String> write(Report report) {
        var written = new ArrayList<String>();
        try {
            if (options.report().isPresent()) {
                ReportFolder.write(report, options.report().get());
                written.add("Report: " + options.report().get().resolve("report.html"));
            }
            if (options.writeBaseline().isPresent() && report.checked() > 0) {
                Files.writeString(options.writeBaseline().get(), toUpdate.updatedBy(report.findings()));
                written.add("Baseline: " + options.writeBaseline().get());
            }
        } catch (IOException e) {
            throw new CannotRunException("The check's files could not be written: " + Show.error(e));
        }
        return written;
    }
}
