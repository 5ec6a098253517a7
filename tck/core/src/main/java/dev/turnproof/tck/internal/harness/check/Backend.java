package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The database behind a subject that claims {@code BACKEND_RESTART}, reached through the options' commands or else the
 * fixture's hooks. It is started again when a rule ends or the check is interrupted. A hook that fails or hangs is no
 * verdict on the subject, and stops the check.
 */
public final class Backend {
    private static final int TIMEOUTS_FOR_A_HOOK = 4;

    private interface Hook {
        void run() throws Exception;
    }

    private final Subject subject;
    private final Optional<BackendCommands> commands;
    private final Duration patience;
    private boolean down;
    private boolean retired;

    Backend(Subject subject) {
        this.subject = subject;
        this.commands = subject.settings().backend();
        this.patience = subject.settings().timeout().multipliedBy(TIMEOUTS_FOR_A_HOOK);
    }

    /** Kills the backend, and returns when it is gone. */
    public void stop(Trial trial) {
        watch(trial, "stopping the backend", this::stopNow);
    }

    /** Starts the backend if it is stopped, and returns when it takes calls. */
    public void start(Trial trial) {
        watch(trial, "starting the backend", this::restore);
    }

    private void watch(Trial trial, String what, Runnable work) {
        trial.watch(() -> what, patience.multipliedBy(2), () -> {
            work.run();
            return true;
        });
    }

    private synchronized void stopNow() {
        if (retired) {
            throw new CannotRunException("The check is ending.");
        }
        down = true;
        try {
            if (commands.isPresent()) {
                run("The command of stop-backend", "", () -> commands.get().runStop(newLog()));
            } else {
                run("The fixture's stopBackend", "", () -> subject.fixture().stopBackend(subject.storage()));
            }
        } catch (Undecided spared) {
            down = false;
            throw spared;
        } catch (CannotRunException e) {
            // It may have got halfway. If it did not, starting a running backend may fail, which means nothing.
            Subject.quietly(this::restore);
            throw e;
        }
    }

    /** @throws CannotRunException if it is stopped and does not start */
    synchronized void restore() {
        if (!down) {
            return;
        }
        down = false;
        String advice = "\nThe backend may still be stopped, so start it yourself.";
        if (commands.isPresent()) {
            run("The command of start-backend", advice, () -> commands.get().runStart(newLog()));
        } else {
            run("The fixture's startBackend", advice, () -> subject.fixture().startBackend(subject.storage()));
        }
    }

    /** Leaves the backend running for good, whatever an abandoned rule may still ask. */
    synchronized void retire() {
        retired = true;
        restore();
    }

    private Path newLog() {
        return subject.workspace().newDirectory().resolve("backend.log");
    }

    /** On a thread of its own, so that neither an interrupt of the rule cuts it short nor a hang holds the check. */
    private void run(String name, String advice, Hook hook) {
        var done = new CompletableFuture<Boolean>();
        var thread = new Thread(
                () -> {
                    try {
                        hook.run();
                        done.complete(true);
                    } catch (Exception | AssertionError | LinkageError e) {
                        done.completeExceptionally(e);
                    }
                },
                "turnproof-backend");
        thread.setDaemon(true);
        thread.start();
        try {
            done.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Undecided undecided) {
                throw undecided;
            }
            thread.interrupt();
            throw new CannotRunException(
                    name + " failed: " + describe(e.getCause() == null ? e : e.getCause()) + advice);
        }
    }

    private String describe(Throwable failure) {
        if (failure instanceof TimeoutException && failure.getMessage() == null) {
            return "it did not return within " + Show.duration(patience) + ", which is " + TIMEOUTS_FOR_A_HOOK
                    + " times the option timeout. It must return when it is done, and leave a server in the background.";
        }
        return failure instanceof CannotRunException ? String.valueOf(failure.getMessage()) : Show.error(failure);
    }
}
