package dev.turnproof.tck.internal.harness.report;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.DeclaredLimits;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Phase;
import dev.turnproof.tck.rule.RuleInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;

/** What a check did and did not try, so that a pass is not taken for more than it is. */
final class Coverage {
    /** Rules that were left unchecked for one reason. */
    record Gap(String reason, List<RuleInfo> rules) {
        @Override
        public String toString() {
            return reason + " ("
                    + Report.listed(rules.stream().map(RuleInfo::id).toList()) + ")";
        }
    }

    private Coverage() {}

    static List<Gap> gaps(Report report) {
        var byReason = new LinkedHashMap<String, List<RuleInfo>>();
        for (Ruling ruling : report.rules()) {
            if (ruling.status() == Status.NOT_APPLICABLE || ruling.status() == Status.NOT_RUN) {
                String label = ruling.status() == Status.NOT_RUN ? "Not run: " : "Not applicable: ";
                byReason.computeIfAbsent(label + ruling.headline(), reason -> new ArrayList<>())
                        .add(ruling.rule());
            }
        }
        if (!report.unselected().isEmpty()) {
            byReason.put("Not selected", report.unselected());
        }
        return byReason.entrySet().stream()
                .map(entry -> new Gap(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Each kind of trial that at least one rule carried through to a verdict. */
    static List<String> tried(Report report) {
        return Arrays.stream(Phase.values())
                .filter(phase -> checked(report, phase) > 0)
                .map(phase -> describe(phase) + " (" + Show.count(checked(report, phase), "rule") + ")")
                .toList();
    }

    static List<String> notTried(Report report) {
        var untried = new ArrayList<String>();
        for (Phase phase : List.of(Phase.PROPERTY, Phase.RESTART, Phase.RACE, Phase.KILL)) {
            if (checked(report, phase) == 0) {
                untried.add(describe(phase));
            }
        }
        report.claims()
                .ifPresent(claims -> Arrays.stream(Capability.values())
                        .filter(capability -> !claims.has(capability))
                        .forEach(capability ->
                                untried.add(describe(capability) + ": " + capability + " is not claimed")));
        for (Ruling ruling : report.withStatus(Status.PASSED)) {
            ruling.result()
                    .evidence()
                    .problem()
                    .lines()
                    .filter(line -> line.contains(Trial.NOT_TRIED))
                    .forEach(line -> untried.add(ruling.rule().id() + ": "
                            + line.substring(line.indexOf(Trial.NOT_TRIED) + Trial.NOT_TRIED.length())));
        }
        untried.add(
                "Real power cuts and failing hardware. A kill leaves the system's cache intact, so it says nothing about fsync");
        return untried;
    }

    /** The limits that are narrower than the contract's. */
    static List<String> limits(Report report) {
        DeclaredLimits widest = DeclaredLimits.NONE;
        DeclaredLimits limits = report.claims().map(Claims::limits).orElse(widest);
        var narrower = new ArrayList<String>();
        if (limits.uuidIds()) {
            narrower.add("Scopes and ids are UUIDs");
        }
        addBound(narrower, "An id", limits.idBytes(), widest.idBytes(), "byte");
        addBound(narrower, "A record", limits.recordBytes(), widest.recordBytes(), "byte");
        addBound(narrower, "An artifact", limits.artifactBytes(), widest.artifactBytes(), "byte");
        addBound(narrower, "JSON", limits.depth(), widest.depth(), "level");
        if (!limits.refusedCharacters().isEmpty()) {
            narrower.add("Text may not hold " + Show.text(limits.refusedCharacters()));
        }
        if (!limits.listLag().isZero()) {
            narrower.add("Lists may lag by " + Show.duration(limits.listLag()));
        }
        return narrower;
    }

    private static void addBound(List<String> narrower, String what, int bound, int widest, String unit) {
        if (bound < widest) {
            narrower.add(what + " has at most " + Show.count(bound, unit));
        }
    }

    private static long checked(Report report, Phase phase) {
        return report.rules().stream()
                .filter(ruling -> ruling.isChecked() && ruling.rule().phase() == phase)
                .count();
    }

    private static String describe(Phase phase) {
        return switch (phase) {
            case EXAMPLE, EDGE -> "Known edge cases";
            case PROPERTY -> "Generated histories and values";
            case RUNTIME -> "Whole turns on a runtime";
            case RESTART -> "Closing and reopening";
            case RACE -> "Races";
            case KILL -> "Killing a process";
            case VOLUME -> "Large values and counts";
            case LAST -> "Trials that may leave storage damaged";
        };
    }

    private static String describe(Capability capability) {
        return switch (capability) {
            case DURABLE -> "Reading back after a restart";
            case KILLABLE -> "Reading back after a kill";
            case SHARED -> "Several instances at once";
            case MULTI_PROCESS -> "Several processes at once";
            case CONCURRENT -> "Several threads on one instance";
            case CORRUPT -> "Damaged records";
            case BACKEND_RESTART -> "Killing the backend";
            case POWER_LOSS -> "Simulated power loss";
            case PRIVATE_STORAGE -> "Scopes such as \"..\" and \"*\"";
            default -> "What needs it";
        };
    }
}
