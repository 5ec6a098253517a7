package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.error.StoreException;
import dev.turnproof.api.json.JsonObject;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.rule.Level;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a rule on a thread of its own, so that a hang costs that rule and not the build. */
final class RuleRun {
    private static final long WATCH_MILLIS = 50;

    private record Outcome(Status status, Evidence evidence) {}

    private final Subject subject;
    private final RuleInfo rule;
    private final Trial trial;
    private final Thread thread;
    private volatile @Nullable Outcome outcome;
    private volatile @Nullable String cannotRun;
    private boolean hung;

    RuleRun(Subject subject, RuleInfo rule) {
        this.subject = subject;
        this.rule = rule;
        this.trial = new Trial(subject, rule);
        this.thread = new Thread(this::work, "turnproof-" + rule.id());
    }

    RuleResult run() throws InterruptedException {
        long start = System.nanoTime();
        thread.setDaemon(true);
        thread.start();
        Optional<String> hang = Optional.empty();
        while (thread.isAlive() && hang.isEmpty()) {
            thread.join(WATCH_MILLIS);
            hang = trial.watchdog().hang(thread);
        }
        Outcome result = outcome;
        if (result == null) {
            String problem = hang.orElse("The rule's thread died.") + trial.hangDetail();
            result = broken(trial.investigator()
                    .flatMap(one -> one.describeHang(problem))
                    .orElse(Evidence.of(problem)));
        }
        if (hang.isPresent()) {
            hung = true;
            trial.watchdog().abandon();
            thread.interrupt();
            subject.discard();
        }
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        return new RuleResult(rule, result.status(), result.evidence().map(subject::printable), took);
    }

    /** Stops the rule's calls from another thread, and gives those under way a moment to end. */
    void abandon() throws InterruptedException {
        trial.watchdog().abandon();
        thread.interrupt();
        thread.join(Duration.ofSeconds(1).toMillis());
    }

    boolean hung() {
        return hung;
    }

    /** Why no further rule can run, if this one found out. */
    Optional<String> cannotRun() {
        return Optional.ofNullable(cannotRun).map(subject::printable);
    }

    private void work() {
        Outcome first = attempt();
        outcome = first;
        if (first.status() == Status.FAILED || first.status() == Status.WARNED) {
            Subject.quietly(() -> outcome = new Outcome(first.status(), trial.shrink(first.evidence())));
        }
        trial.runCleanUps();
    }

    private Outcome attempt() {
        try {
            invoke();
            trial.runFinalChecks();
            return new Outcome(Status.PASSED, Evidence.of(trial.tried()));
        } catch (InvocationTargetException e) {
            return judge(e.getTargetException());
        } catch (Throwable e) {
            return judge(e);
        }
    }

    private void invoke() throws ReflectiveOperationException {
        Method method = rule.method();
        Class<?>[] types = method.getParameterTypes();
        Object[] probes = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            probes[i] = types[i] == Trial.class
                    ? trial
                    : types[i].getConstructor(Trial.class).newInstance(trial);
        }
        Optional<JsonObject> savedCase = subject.settings().savedCase();
        if (savedCase.isPresent() && trial.investigator().isPresent()) {
            trial.investigator().get().replay(savedCase.get());
            return;
        }
        Class<?> contract = method.getDeclaringClass();
        Object receiver = contract.isInstance(subject.fixture())
                ? subject.fixture()
                : Proxy.newProxyInstance(
                        contract.getClassLoader(), new Class<?>[] {contract}, InvocationHandler::invokeDefault);
        method.setAccessible(true);
        method.invoke(receiver, probes);
    }

    private Outcome judge(Throwable thrown) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof AssertionError error) {
            Evidence own = error instanceof Violation violation ? violation.evidence() : Evidence.of(message);
            return broken(
                    trial.investigator().flatMap(one -> one.describe(error)).orElse(own));
        }
        if (thrown instanceof StoreException) {
            return broken(Evidence.of("A valid call failed: " + Show.error(thrown)));
        }
        if (thrown instanceof Undecided undecided) {
            return new Outcome(undecided.status(), Evidence.of(message));
        }
        if (thrown instanceof CannotRunException) {
            cannotRun = message;
            return new Outcome(Status.NOT_RUN, Evidence.of(message));
        }
        var trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        String top = String.join("\n", trace.toString().lines().limit(14).toList());
        return new Outcome(Status.INCONCLUSIVE, Evidence.of("The rule itself failed: " + top));
    }

    private Outcome broken(Evidence evidence) {
        return new Outcome(rule.level() == Level.MUST ? Status.FAILED : Status.WARNED, trial.withHistory(evidence));
    }
}
