package dev.turnproof.tck.internal.harness.pipe;

import dev.turnproof.tck.internal.harness.check.BackendCommands;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A shell command that runs a server on a storage. Neither it nor its descendants outlive this JVM. */
public final class LaunchedProcess {
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final ProcessTree tree;
    private final LogTail log;
    private final Thread logReader;
    private final String storage;

    public LaunchedProcess(String command, Path storage, Map<String, String> variables) throws IOException {
        this.storage = storage.toString();
        var shell = new ProcessBuilder(BackendCommands.shell(command)).redirectErrorStream(true);
        shell.environment().putAll(variables);
        shell.environment().put(ProcessTree.STORAGE_VARIABLE, this.storage);
        tree = ProcessTree.start(shell);
        log = new LogTail(tree.root().getInputStream());
        logReader = new Thread(log, "turnproof-launched-log");
        logReader.setDaemon(true);
        logReader.start();
    }

    /** A command that succeeds may have left its server running in the background, so only a failure counts. */
    public Optional<Integer> failure() throws InterruptedException {
        if (tree.root().isAlive() || tree.root().exitValue() == 0) {
            return Optional.empty();
        }
        logReader.join(200);
        return Optional.of(tree.root().exitValue());
    }

    /** A paragraph to put after a sentence. */
    public String describeLog() {
        return log.describe();
    }

    /** Call it once the server is up, so that a kill need not search for it first. */
    public void noteDescendants() {
        tree.noteDescendants();
    }

    /** Signals every process to end, as a service manager does, and kills those that do not. */
    public void stop() {
        List<ProcessHandle> all = Stream.concat(
                        Stream.concat(
                                Stream.of(tree.root().toHandle()), tree.root().descendants()),
                        ProcessTree.heirs(ProcessTree.STORAGE_VARIABLE, storage))
                .distinct()
                .toList();
        tree.noteDescendants();
        all.forEach(ProcessHandle::destroy);
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (all.stream().anyMatch(ProcessTree::isRunning) && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(2_000_000);
        }
        kill();
    }

    public void kill() {
        tree.kill();
        ProcessTree.killHeirs(ProcessTree.STORAGE_VARIABLE, storage);
    }
}
