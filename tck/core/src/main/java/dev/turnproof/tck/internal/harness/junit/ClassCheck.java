package dev.turnproof.tck.internal.harness.junit;

import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.check.Status;
import dev.turnproof.tck.internal.harness.gate.Gate;
import dev.turnproof.tck.internal.harness.gate.GateOptions;
import dev.turnproof.tck.internal.harness.gate.KnownRules;
import dev.turnproof.tck.internal.harness.report.BuildLog;
import dev.turnproof.tck.internal.harness.report.Report;
import dev.turnproof.tck.internal.harness.report.Ruling;
import dev.turnproof.tck.internal.harness.report.TextReport;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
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
    private final Heartbeat heartbeat;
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
                (rule, given) ->
                        BuildTool.running().repeat(testClass, rule.method().getName(), given));
        // From the interfaces too, so that a rule which the class overrides still counts as unchecked.
        for (Class<?> type = testClass; type != null; type = type.getSuperclass()) {
            gate.offer(RuleInfo.allIn(type.getInterfaces()));
        }
        gate.offer(rules);
        withoutAMethod = new ArrayList<>(gate.offer(KnownRules.askedOfTheEngine(options, fixture, rules)));
        heartbeat = new Heartbeat(testClass.getSimpleName(), System.out::println, Heartbeat.EVERY);
        // Running only one of the class's own tests asks for no verdict, unless a family is required.
        this.isAsked = !options.require().isEmpty();
    }

    /** Whether this is a rerun of its failed tests. */
    static boolean hasFailedBefore(Class<?> testClass) {
        return !FAILURES.get(testClass).isEmpty();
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
        heartbeat.nowAt(rule.id());
        List<Ruling> rulings = gate.run(fixture, rule);
        Ruling weightiest = Ruling.weightiest(rulings);
        List<Ruling> failing = rulings.stream().filter(this::fails).toList();
        refuseLuck(weightiest, testId);
        if (!failing.isEmpty()) {
            hasFailed = true;
            throw failure(message(rule, failing));
        }
        List<Ruling> unproven = rulings.stream()
                .filter(ruling -> ruling.status() != Status.PASSED)
                .filter(ruling -> weightiest.status() != Status.PASSED || ruling.isUsersStory())
                .toList();
        if (!unproven.isEmpty()) {
            throw new TestAbortedException(BuildLog.inert(message(rule, unproven)));
        }
    }

    private boolean fails(Ruling ruling) {
        return switch (ruling.status()) {
            case FAILED, INCONCLUSIVE -> true;
            case PASSED -> ruling.isStale();
            // One failure says why the rest did not run.
            case NOT_RUN -> !hasFailed;
            case WARNED, KNOWN, BLOCKED, NOT_APPLICABLE -> false;
        };
    }

    /** It starts with the rule's id, since Surefire shows a test by its method's name unless it is told otherwise. */
    private static String message(RuleInfo rule, List<Ruling> rulings) {
        return rulings.stream()
                .map(ruling -> ruling.message().startsWith(rule.id())
                        ? ruling.message()
                        : (ruling.status() == Status.NOT_APPLICABLE ? ruling.name() : rule.id()) + ": "
                                + ruling.message())
                .distinct()
                .collect(Collectors.joining("\n\n"));
    }

    /** Surefire can rerun a failed test and count a pass as success, but a race that was lost once is broken. */
    private void refuseLuck(Ruling ruling, String testId) {
        Map<String, String> failures = FAILURES.get(fixture.getClass());
        if (ruling.status() == Status.FAILED) {
            failures.put(testId, message(ruling.rule(), List.of(ruling)));
        } else if (ruling.status() == Status.PASSED && failures.containsKey(testId)) {
            passedByLuck = true;
            throw failure(failures.get(testId) + "\n\nIt passed when it was run again, which does not undo that.");
        }
    }

    void release() {
        withoutAMethod.forEach(rule -> gate.run(fixture, rule));
        withoutAMethod.clear();
        gate.close();
        heartbeat.close();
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
        var failure = new AssertionFailedError(BuildLog.inert(message));
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }
}
