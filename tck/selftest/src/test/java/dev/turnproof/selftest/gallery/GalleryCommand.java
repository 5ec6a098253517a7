package dev.turnproof.selftest.gallery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.turnproof.selftest.agent.ThroughProtocols;
import dev.turnproof.selftest.fault.Fault;
import dev.turnproof.tck.internal.harness.check.RuleResult;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lists, runs or measures faults. The script {@code tck/selftest/gallery} starts it. */
public final class GalleryCommand {
    private static final int SEEDS = 20;
    private static final int LEAST_CATCHES = 19;
    private static final String USAGE = """
            gallery list [WHICH...]    name the faults, with their rules and sources
            gallery run WHICH...       show each failure as the subject's author would see it
            gallery measure WHICH...   try the faults that depend on timing with 20 seeds each
            gallery through WHICH...   put faulty runtimes behind AG-UI and A2A, and count those that are still caught
            gallery diagnose WHICH...  run every rule on each fault at quick effort, and count its findings

            gallery pair WHICH...      put the faults of stores together in twos, and count those that get both findings
            WHICH is a group, a rule id, a public report, or part of a fault's name.""";

    private final PrintStream out;

    GalleryCommand(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] arguments) {
        System.exit(new GalleryCommand(System.out).execute(List.of(arguments)));
    }

    /** @return 0 if every fault was caught, 1 if one was missed, 2 for bad arguments */
    int execute(List<String> arguments) {
        String action = arguments.isEmpty() ? "" : arguments.get(0);
        List<String> which = arguments.stream().skip(1).toList();
        for (String wanted : which) {
            if (Gallery.matching(wanted).isEmpty()) {
                out.println("No fault matches \"" + wanted + "\". \"gallery list\" names them all.");
                return 2;
            }
        }
        List<Exhibit> chosen = which.stream()
                .flatMap(wanted -> Gallery.matching(wanted).stream())
                .distinct()
                .toList();
        if (action.equals("list")) {
            list(which.isEmpty() ? Gallery.exhibits() : chosen);
            return 0;
        }
        if (action.equals("run") && !chosen.isEmpty()) {
            return tally(chosen, this::show);
        }
        if (action.equals("diagnose") && !chosen.isEmpty()) {
            return new FindingTally(out).measure(chosen) ? 0 : 1;
        }
        if (action.equals("pair") && !chosen.isEmpty()) {
            return new DefectPairs(out).measure(chosen) ? 0 : 1;
        }
        if (action.equals("through") && !chosen.isEmpty()) {
            return new ThroughProtocols(out)
                            .measure(chosen.stream()
                                    .map(Exhibit::fault)
                                    .distinct()
                                    .toList())
                    ? 0
                    : 1;
        }
        if (action.equals("measure") && !chosen.isEmpty()) {
            List<Exhibit> timed =
                    chosen.stream().filter(Exhibit::dependsOnTiming).toList();
            if (timed.isEmpty()) {
                out.println("None of these faults depends on timing.");
                return 2;
            }
            return tally(timed, this::measure);
        }
        out.println(USAGE);
        out.println("Groups: " + Gallery.GROUPS.stream().map(Group::name).collect(joining(", ")) + ".");
        return 2;
    }

    private void list(List<Exhibit> exhibits) {
        var byFault = exhibits.stream().collect(groupingBy(Exhibit::name, LinkedHashMap::new, toList()));
        byFault.forEach((name, same) -> {
            String rules = same.stream().map(exhibit -> exhibit.rule().id()).collect(joining(" "));
            out.println(name + "  " + rules + sources(same.get(0).fault()));
        });
        out.println("Faults: " + byFault.size());
    }

    private int tally(List<Exhibit> exhibits, Predicate<Exhibit> isCaught) {
        long caught = exhibits.stream().filter(isCaught).count();
        out.println("Caught: " + caught + " of " + exhibits.size());
        return caught == exhibits.size() ? 0 : 1;
    }

    private boolean show(Exhibit exhibit) {
        out.println("=== " + exhibit.name() + sources(exhibit.fault()) + "\n");
        RuleResult result = exhibit.run();
        out.println(result.message() + "\n");
        boolean caught = exhibit.isCaught(result);
        if (!caught) {
            out.println("MISSED: " + exhibit.rule().id() + " should fail with \"" + exhibit.symptom() + "\". Status: "
                    + result.status() + ".\n");
        }
        return caught;
    }

    private boolean measure(Exhibit exhibit) {
        List<RuleResult> results =
                IntStream.range(0, SEEDS).mapToObj(exhibit::run).toList();
        long caught = results.stream().filter(exhibit::isCaught).count();
        long millis =
                results.stream().mapToLong(result -> result.took().toMillis()).sum() / SEEDS;
        out.printf("%2d of %d  %5d ms each  %s%n", caught, SEEDS, millis, exhibit);
        return caught >= LEAST_CATCHES;
    }

    private static String sources(Fault fault) {
        return fault.sources().isEmpty() ? "" : "  (" + String.join(", ", fault.sources()) + ")";
    }
}
