package dev.turnproof.tck.check;

import dev.turnproof.tck.evidence.Evidence;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.rule.RuleInfo;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One subject under test. JUnit and the command line both run their rules through it, one at a time. */
public final class Check implements AutoCloseable {
    /** Each hang costs a whole timeout, and a few are proof enough. */
    private static final int MOST_HANGS = 3;

    private final Subject subject;
    private final Thread onExit;
    private @Nullable String stopped;
    private int hangs;

    private Check(Subject subject) {
        this.subject = subject;
        this.onExit = new Thread(this::letGo, "turnproof-exit");
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** @throws CannotRunException if the fixture cannot provision its storage */
    public static Check open(Fixture fixture, Settings settings) {
        return new Check(Subject.provision(fixture, settings));
    }

    public Claims claims() {
        return subject.claims();
    }

    /** Never throws for anything that the subject does. */
    public synchronized RuleResult run(RuleInfo asked) {
        RuleInfo rule = asked.withLevel(subject.fixture().levelOf(asked));
        Optional<String> inexpressible = subject.fixture().whyNotApplicable(rule);
        if (inexpressible.isPresent()) {
            return new RuleResult(
                    rule, Status.NOT_APPLICABLE, Evidence.of(printable(inexpressible.get())), Duration.ZERO);
        }
        if (stopped != null) {
            return RuleResult.notRun(rule, stopped);
        }
        var run = new RuleRun(subject, rule);
        try {
            RuleResult result = run.run();
            stopped = run.cannotRun().orElse(null);
            if (run.hung() && ++hangs == MOST_HANGS) {
                stopped = "The subject has hung in " + hangs + " rules.";
            }
            return result;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stopped = "The check was interrupted.";
            return RuleResult.notRun(rule, stopped);
        }
    }

    /** Why the remaining rules are not run, if that is so. */
    public synchronized Optional<String> stopped() {
        return Optional.ofNullable(stopped);
    }

    /** Text without the storage's passwords, and with invisible characters escaped. */
    public String printable(String text) {
        return subject.printable(text);
    }

    @Override
    public void close() {
        var closer = new Thread(subject::closeResources, "turnproof-close");
        closer.setDaemon(true);
        closer.start();
        try {
            closer.join(subject.settings().timeout().toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        letGo();
        Subject.quietly(() -> Runtime.getRuntime().removeShutdownHook(onExit));
    }

    private void letGo() {
        subject.discard();
        subject.release();
    }
}
