package dev.turnproof.tck.internal.harness.instance;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.harness.check.CannotRunException;
import dev.turnproof.tck.internal.harness.check.Subject;
import dev.turnproof.tck.internal.harness.check.Trial;
import dev.turnproof.tck.internal.harness.check.Undecided;
import dev.turnproof.tck.internal.harness.evidence.Show;
import dev.turnproof.tck.internal.harness.evidence.Violation;
import dev.turnproof.tck.internal.harness.pipe.ChildJvm;
import dev.turnproof.tck.internal.harness.pipe.Pipe;
import dev.turnproof.tck.internal.harness.pipe.PipeException;
import dev.turnproof.tck.internal.harness.pipe.View;
import dev.turnproof.tck.pipe.CommandFixture;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The open instances of a subject. They open at first use and stay open from rule to rule. One that may not be open
 * beside another, by the subject's claims, closes the other first.
 */
public final class Instances<V> implements Subject.Resource {
    private record Open<V>(V instance, @Nullable Pipe pipe) {}

    private final Subject subject;
    private final View<V> view;
    private final Map<Via, Open<V>> open = new ConcurrentHashMap<>();
    private final List<Pipe> everyPipe = new CopyOnWriteArrayList<>();
    /** Whether a process, and whether a local instance, has opened before. Only then is a failure the store's fault. */
    private final Set<Boolean> hasOpened = ConcurrentHashMap.newKeySet();

    private @Nullable ChildJvm childJvm;
    private volatile boolean lingers;
    private volatile int losses;

    private Instances(Subject subject, View<V> view) {
        this.subject = subject;
        this.view = view;
    }

    /** The instances that all rules share for this class of view. */
    @SuppressWarnings("unchecked") // The key is the view's class, which fixes V.
    public static <V> Instances<V> of(Trial trial, View<V> view) {
        Subject subject = trial.subject();
        Instances<V> instances = subject.shared(view.getClass(), Instances.class, () -> new Instances<>(subject, view));
        trial.onHang(instances::describeLogs);
        return instances;
    }

    /** Call it before the threads of a race start, since only instances that are open can be got safely at once. */
    public V get(Trial trial, Via via) {
        return opened(trial, via).instance();
    }

    /** The process behind an instance, if it is in one. */
    public Optional<Pipe> pipe(Trial trial, Via via) {
        return Optional.ofNullable(opened(trial, via).pipe());
    }

    private Open<V> opened(Trial trial, Via wanted) {
        Via via = slot(wanted);
        Open<V> present = open.get(via);
        if (present != null && (present.pipe() == null || present.pipe().isUsable())) {
            return present;
        }
        if (open.remove(via) != null) {
            lose();
        }
        for (Via other : List.copyOf(open.keySet())) {
            boolean processes = isProcess(via) || isProcess(other);
            if (!subject.claims().has(processes ? Capability.MULTI_PROCESS : Capability.SHARED)) {
                close(trial, other);
            }
        }
        Duration starting = subject.settings().timeout().multipliedBy(3);
        Open<V> fresh = trial.watch(() -> "opening the store", starting, () -> start(via));
        hasOpened.add(isProcess(via));
        open.put(via, fresh);
        return fresh;
    }

    private Open<V> start(Via via) {
        try {
            if (!isProcess(via)) {
                return new Open<>(view.open(subject.fixture(), subject.storage()), null);
            }
            Pipe pipe = startProcess();
            everyPipe.add(pipe);
            return new Open<>(view.connect(pipe), pipe);
        } catch (Undecided e) {
            throw e;
        } catch (Exception | LinkageError e) {
            String reason = e instanceof PipeException ? String.valueOf(e.getMessage()) : Show.error(e);
            if (hasOpened.contains(isProcess(via)) || subject.fixture() instanceof CommandFixture) {
                throw new Violation("The store could not be opened again. " + reason);
            }
            if (isProcess(via)) {
                throw Undecided.inconclusive("A child JVM could not open the fixture. If it has no constructor"
                        + " without arguments or needs injection, return Claims.inProcess() from claims(). " + reason);
            }
            throw new CannotRunException("The fixture could not open the store: " + reason);
        }
    }

    private Pipe startProcess() {
        Duration timeout = subject.settings().timeout();
        if (subject.fixture() instanceof CommandFixture command) {
            return command.start(subject.storage(), timeout.plus(command.firstStart()));
        }
        if (childJvm == null) {
            childJvm = new ChildJvm(subject.fixture(), view, subject.workspace().newDirectory());
        }
        // A JVM's start is not the subject's doing, so a short timeout does not shorten it.
        return childJvm.start(subject.storage(), timeout.plusSeconds(10));
    }

    /** Closes every instance in good order, so that the next call finds only what was stored. */
    public void restart(Trial trial) {
        List.copyOf(open.keySet()).forEach(via -> close(trial, via));
    }

    /** Closes one instance in good order. The result is false if its process did not exit and had to be killed. */
    public boolean close(Trial trial, Via via) {
        Open<V> closing = open.remove(slot(via));
        Duration timeout = subject.settings().timeout();
        return closing == null || trial.watch(() -> "closing the store", timeout, () -> close(closing));
    }

    private boolean close(Open<V> closing) {
        Pipe pipe = closing.pipe();
        if (pipe != null) {
            // A process that never exits would cost a timeout at every restart.
            boolean exited = pipe.close(
                    lingers ? Duration.ofMillis(100) : subject.settings().timeout());
            lingers = !exited;
            return exited;
        }
        try {
            view.close(closing.instance());
            return true;
        } catch (Exception e) {
            throw new Violation("Closing the store failed: " + Show.error(e));
        }
    }

    /** Kills the process behind an instance, if it is open, and waits until it is gone. Any thread may call it. */
    public void kill(Via via) {
        Open<V> victim = open.remove(slot(via));
        if (victim != null) {
            Optional.ofNullable(victim.pipe())
                    .orElseThrow(() -> new IllegalArgumentException("instance " + via + " is not a process"))
                    .kill();
        }
    }

    /** Rises whenever an instance was lost outside a rule's plan, after which a store in memory is empty. */
    public int losses() {
        return losses;
    }

    public boolean isProcess(Via via) {
        return via.isChild() || subject.fixture() instanceof CommandFixture;
    }

    private Via slot(Via via) {
        return via == Via.CHILD && isProcess(Via.FIRST) ? Via.FIRST : via;
    }

    private synchronized void lose() {
        losses = losses + 1;
    }

    private String describeLogs() {
        return open.values().stream()
                .flatMap(instance -> Optional.ofNullable(instance.pipe()).stream())
                .map(Pipe::describeLog)
                .reduce((one, other) -> one.length() >= other.length() ? one : other)
                .orElse("");
    }

    @Override
    public void discard() {
        open.clear();
        lose();
        for (Pipe pipe : everyPipe) {
            if (pipe.isUsable()) {
                pipe.noteDescendants();
            }
            pipe.kill();
        }
        everyPipe.clear();
    }

    @Override
    public void close() {
        for (Via via : Via.values()) {
            Optional.ofNullable(open.remove(via)).ifPresent(this::close);
        }
    }
}
