package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.internal.harness.report.Finding;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** The check of one test class, in JUnit's terms: the class fails exactly when the command line would not exit with 0. */
final class ClassCheck {
    /** The failures in this JVM, by JUnit's id of the test, which a rerun has too. */
    private static final ClassValue<Map<String, String>> FAILURES = new ClassValue<>() {
        @Override
        protected Map<String, String> computeValue(Class<?> testClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Fixture fixture;
    private final Gate gate;
    private final List<RuleInfo> withoutAMethod;
    private boolean hasFailed;
    private boolean isAsked;
    private boolean passedByLuck;

    ClassCheck(Fixture fixture, GateOptions options) {
        Class<?> testClass = fixture.getClass();
        List<RuleInfo> rules = RuleInfo.allIn(testClass);
        this.fixture = fixture;
        this.gate = new Gate(
                options,
                testClass.getName(),
                rules,
                rule -> BuildTool.running().repeat(testClass, rule.method().getName(), options.toRepeat()));
        // From the interfaces too, so that a rule which the class overrides still counts as unchecked.
        for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
            gate.offer(RuleInfo.allIn(type.getInterfaces()));
        }
        gate.offer(rules);
        withoutAMethod = new ArrayList<>(gate.offer(KnownRules.askedOfTheEngine(options, fixture, rules)));
        // Running only one of the class's own tests asks for no verdict, unless a family is required.
        this.isAsked = !options.require().isEmpty();
    }

    boolean selects(RuleInfo rule) {
        isAsked = true;
        return gate.selects(rule);
    }

    static String notSelected(RuleInfo rule) {
        return rule.id() + " is not selected";
    }

    /** A rule that did not pass is never shown as passed: it fails, or is shown as skipped with the reason. */
    void run(RuleInfo rule, String testId) {
        if (!selects(rule)) {
            // A build can deactivate the condition that would have skipped it.
            throw new TestAbortedException(notSelected(rule));
        }
        Finding finding = gate.run(fixture, rule);
        refuseLuck(finding, testId);
        boolean fails = switch (finding.status()) {
            case FAILED, INCONCLUSIVE -> true;
            case PASSED -> finding.isStale();
            // One failure says why the rest did not run.
            case NOT_RUN -> !hasFailed;
            case WARNED, KNOWN, BLOCKED, NOT_APPLICABLE -> false;
        };
        if (fails) {
            hasFailed = true;
            throw failure(finding.message());
        }
        if (finding.status() != Status.PASSED) {
            throw new TestAbortedException(finding.message());
        }
    }

    /** Surefire can rerun a failed test and count a pass as success, but a race that was lost once is broken. */
    private void refuseLuck(Finding finding, String testId) {
        Map<String, String> failures = FAILURES.get(fixture.getClass());
        if (finding.status() == Status.FAILED) {
            failures.put(testId, finding.message());
        } else if (finding.status() == Status.PASSED && failures.containsKey(testId)) {
            passedByLuck = true;
            throw failure(failures.get(testId) + "\n\nIt passed when it was run again, which does not undo that.");
        }
    }

    void release() {
        withoutAMethod.forEach(rule -> gate.run(fixture, rule));
        withoutAMethod.clear();
        gate.close();
    }

    void finish(PrintStream out) {
        release();
        Report report = gate.finish();
        if (!isAsked || passedByLuck) {
            return;
        }
        out.println("\n" + TextReport.summary(report));
        gate.write(report).forEach(out::println);
        if (!hasFailed && report.exitStatus() != Report.CONFORMS) {
            throw failure(String.join("\n", report.objections()));
        }
    }

    /** The frames would be the extension's own, and would push the message off the screen. */
    private static AssertionFailedError failure(String message) {
        var failure = new AssertionFailedError(message);
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }
}
