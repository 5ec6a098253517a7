package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Fixture;
import dev.turnproof.tck.internal.harness.evidence.Evidence;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.rule.Family;
import dev.turnproof.tck.rule.RuleInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A subject on one storage. JUnit and the command line both run their rules through it, one at a time. */
public final class Check implements AutoCloseable {
    /** Each hang costs a whole timeout, and a few are proof enough. */
    private static final int MOST_HANGS = 3;

    private final Subject subject;
    private final Exit exit;
    private final DirectoryWatch directory;
    private volatile @Nullable RuleRun running;
    private @Nullable String stopped;
    private int hangs;

    private Check(Subject subject, Exit exit) {
        this.subject = subject;
        this.exit = exit;
        this.directory = new DirectoryWatch(subject.storage().directory());
        exit.cleanUpWith(this::letGo);
        if (subject.claims().has(Capability.PRIVATE_STORAGE)) {
            exit.needsNoGrace();
        }
    }

    /** @throws CannotRunException if the fixture cannot provision its storage */
    public static Check open(Fixture fixture, Settings settings) {
        var exit = new Exit();
        try {
            var workspace = new Workspace();
            exit.cleanUpWith(workspace::delete);
            return exit.busyWith(() -> new Check(Subject.provision(fixture, settings, workspace), exit));
        } catch (IOException e) {
            exit.close();
            throw new CannotRunException("The kit could not make its temporary folder: " + Show.error(e));
        } catch (CannotRunException e) {
            exit.close();
            throw e;
        }
    }

    public Claims claims() {
        return subject.claims();
    }

    /** Whether the subject was seen to write into the storage directory during a rule of durability. */
    public boolean writesIntoDirectory() {
        return directory.hasChanged();
    }

    /** Never throws for anything that the subject does. Of a rule with stories, it gives the weightiest result. */
    public RuleResult run(RuleInfo asked) {
        return RuleResult.weightiest(results(asked));
    }

    /** The rule's one result, or one for each of its stories. */
    public synchronized List<RuleResult> results(RuleInfo asked) {
        RuleInfo rule = asked.withLevel(subject.fixture().levelOf(asked));
        Optional<String> inexpressible = subject.fixture().whyNotApplicable(rule);
        if (inexpressible.isPresent()) {
            return List.of(new RuleResult(
                    rule, Status.NOT_APPLICABLE, Evidence.of(printable(inexpressible.get())), Duration.ZERO));
        }
        var results = new ArrayList<RuleResult>();
        List<StoryTitle> stories = List.of();
        do {
            RuleNotes notes = subject.newNotes(rule, results.size());
            RuleResult result = rule.family() == Family.DURABILITY ? directory.during(() -> once(rule)) : once(rule);
            stories = results.isEmpty() ? notes.stories() : stories;
            Optional<StoryTitle> story = stories.stream()
                    .skip(results.size())
                    .findFirst()
                    .map(named -> new StoryTitle(printable(named.title()).replace('\n', ' '), named.usersOwn()));
            results.add(withNotes(result, notes.footing(), story));
        } while (results.size() < stories.size());
        return results;
    }

    private static RuleResult withNotes(RuleResult result, Footing footing, Optional<StoryTitle> story) {
        Family family = result.rule().family();
        if (result.status() != Status.PASSED || !footing.provesNothingOf(family)) {
            return new RuleResult(result.rule(), result.status(), result.evidence(), result.took(), footing, story);
        }
        String ports = footing.standInsFor(family).stream().map(Port::toString).collect(Collectors.joining(" or "));
        Evidence why = Evidence.of("the subject has no " + ports + " port, so only the kit's stand-in was tried");
        return new RuleResult(result.rule(), Status.NOT_APPLICABLE, why, result.took(), footing, story);
    }

    private RuleResult once(RuleInfo rule) {
        if (stopped != null) {
            return RuleResult.notRun(rule, stopped);
        }
        var run = new RuleRun(subject, rule);
        try {
            running = run;
            RuleResult result = exit.busyWith(run::run);
            running = null;
            stopped = run.cannotRun().orElse(null);
            if (run.hung() && ++hangs == MOST_HANGS) {
                stopped = "The subject has hung in " + hangs + " rules.";
            }
            return result;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            stopped = "The check was interrupted.";
            return RuleResult.notRun(rule, stopped);
        } finally {
            restoreBackend();
        }
    }

    private void restoreBackend() {
        try {
            subject.backend().restore();
        } catch (CannotRunException e) {
            stopped = printable(String.valueOf(e.getMessage()));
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
        try {
            subject.backend().retire();
        } catch (CannotRunException e) {
            // No report will say it, and the JVM's logging may have shut down already.
            System.err.println(printable(String.valueOf(e.getMessage())));
        }
        subject.discard();
        subject.release();
    }
}
