package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A subject on one storage. JUnit and the command line both run their rules through it, one at a time. */
public final class Check implements AutoCloseable {
    /** Each hang costs a whole timeout, and a few are proof enough. */
    private static final int MOST_HANGS = 3;

    private final Subject subject;
    private final Exit exit;
    private volatile @Nullable RuleRun running;
    private @Nullable String stopped;
    private int hangs;

    private Check(Subject subject, Exit exit) {
        this.subject = subject;
        this.exit = exit;
        exit.cleanUpWith(this::letGo);
    }

    /** @throws CannotRunException if the fixture cannot provision its storage */
    public static Check open(Fixture fixture, Settings settings) {
        var exit = new Exit();
        try {
            var workspace = new Workspace();
            exit.cleanUpWith(workspace::delete);
            return new Check(Subject.provision(fixture, settings, workspace), exit);
        } catch (IOException e) {
            exit.close();
            throw new CannotRunException("The kit could not make its temporary folder: " + Show.error(e));
        } catch (CannotRunException e) {
            exit.waitIfExiting();
            exit.close();
            throw e;
        }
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
            exit.waitIfExiting();
            running = run;
            RuleResult result = run.run();
            running = null;
            exit.waitIfExiting();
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
        exit.close();
    }

    private void letGo() {
        RuleRun run = running;
        if (run != null) {
            // Or it would go on writing into the folder that is being removed.
            Subject.quietly(run::abandon);
        }
        subject.discard();
        subject.release();
    }
}
