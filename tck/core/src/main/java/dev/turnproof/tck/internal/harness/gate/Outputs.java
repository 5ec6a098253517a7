package dev.turnproof.tck.internal.harness.gate;

import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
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
public final class Outputs {
    /** What a report says from the start of a check until its end, and so after a kill. */
    public static final String UNFINISHED = "It has not come to its end.";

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

    /**
     * Puts a report that decides nothing in the place of the last check's, for a check that has not come to a verdict.
     * A folder that cannot be written is left to be reported where it matters.
     */
    public static void withdrawVerdict(Path folder, String subject, String why) {
        try {
            ReportFolder.writeUndecided(Secrets.printable(subject), Secrets.printable(why), folder);
        } catch (IOException e) {
            System.getLogger(Outputs.class.getName()).log(System.Logger.Level.DEBUG, "could not write the report", e);
        }
    }

    List<String> write(Report report, List<RuleResult> results) {
        var written = new ArrayList<String>();
        try {
            if (options.report().isPresent()) {
                ReportFolder.write(report, options.report().get());
                if (options.replay().isEmpty()) {
                    ReportFolder.saveFindings(report, options.report().get());
                }
                written.add("Report: " + options.report().get().resolve("report.html"));
            }
            if (options.writeBaseline().isPresent() && report.checked() > 0) {
                Files.writeString(options.writeBaseline().get(), BaselineUpdate.of(toUpdate, report, results));
                written.add("Baseline: " + options.writeBaseline().get());
            }
        } catch (IOException e) {
            throw new CannotRunException("The check's files could not be written: " + Show.error(e));
        }
        return written;
    }
}
