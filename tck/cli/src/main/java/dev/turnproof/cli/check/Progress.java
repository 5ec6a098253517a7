package dev.turnproof.cli.check;

import dev.turnproof.tck.internal.harness.check.Settings;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.evidence.Secrets;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.rule.Phase;
import java.io.PrintWriter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A mark for each rule as it ends, on a line for each phase. It reads the same in a terminal and in a CI log. */
final class Progress {
    private final PrintWriter out;
    private @Nullable Phase phase;

    Progress(PrintWriter out) {
        this.out = out;
    }

    void begin(String subject, Settings settings) {
        out.println("Checking " + Secrets.printable(subject) + " (" + settings.effort() + " effort, seed "
                + settings.seed() + ")");
    }

    void show(Ruling ruling) {
        if (ruling.status() == Status.NOT_RUN) {
            return;
        }
        if (phase != ruling.rule().phase()) {
            phase = ruling.rule().phase();
            out.printf("%n  %-10s  ", phase.name().toLowerCase(Locale.ROOT));
        }
        out.print(
                switch (ruling.status()) {
                    case PASSED -> '.';
                    case FAILED -> 'F';
                    case WARNED -> 'w';
                    case KNOWN -> 'k';
                    case BLOCKED -> 'b';
                    case NOT_APPLICABLE, NOT_RUN -> '-';
                    case INCONCLUSIVE -> '?';
                });
        out.flush();
    }

    void end() {
        if (phase != null) {
            out.println();
        }
        out.println();
    }
}
