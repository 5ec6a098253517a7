package dev.turnproof.tck.internal.harness.pipe;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process and its descendants. They are noted ahead of time, since a kill must be quick and orphans have no parent. */
public final class ProcessTree {
    public static final String STORAGE_VARIABLE = "TURNPROOF_STORAGE";

    private static final Set<ProcessTree> RUNNING = ConcurrentHashMap.newKeySet();
    private static boolean exiting;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ProcessTree::killAll, "turnproof-kill"));
    }

    private final Process process;
    private final @Nullable String storage;
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    private ProcessTree(Process process, @Nullable String storage) {
        this.process = process;
        this.storage = storage;
    }

    /** Starts a process that does not outlive this JVM, even if Ctrl-C comes before its first answer. */
    static synchronized ProcessTree start(ProcessBuilder command) throws IOException {
        if (exiting) {
            throw new IOException("the check is ending");
        }
        var tree = new ProcessTree(command.start(), command.environment().get(STORAGE_VARIABLE));
        RUNNING.add(tree);
        var unused = tree.process.onExit().thenRun(() -> RUNNING.remove(tree));
        return tree;
    }

    private static synchronized void killAll() {
        exiting = true;
        for (ProcessTree tree : List.copyOf(RUNNING)) {
            tree.noteDescendants();
            tree.kill();
            if (tree.storage != null) {
                killHeirs(STORAGE_VARIABLE, tree.storage);
            }
        }
    }

    Process root() {
        return process;
    }

    void noteDescendants() {
        process.descendants().forEach(descendants::add);
    }

    /** Signals through the handles, because {@code Process.destroy} also waits for a writer that may be blocked. */
    void kill() {
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);
        // Until they are gone they may hold locks, and the next process would be blamed for that.
        while ((process.isAlive() || descendants.stream().anyMatch(ProcessTree::isRunning))
                && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(200_000);
        }
    }

    /** An orphan that nobody reaps stays "alive" for good, but has no command any more. */
    static boolean isRunning(ProcessHandle handle) {
        return handle.isAlive() && handle.info().command().isPresent();
    }

    /**
     * Ends the descendants that were orphaned before anybody saw them, where the system shows environments. They are
     * known by a variable whose value is unique to one check.
     */
    public static void killHeirs(String variable, String value) {
        heirs(variable, value).forEach(ProcessHandle::destroyForcibly);
    }

    static Stream<ProcessHandle> heirs(String variable, String value) {
        byte[] entry = (variable + "=" + value + "\0").getBytes(StandardCharsets.UTF_8);
        String mark = new String(entry, StandardCharsets.ISO_8859_1);
        return ProcessHandle.allProcesses().filter(handle -> environment(handle).contains(mark));
    }

    private static String environment(ProcessHandle handle) {
        try {
            return Files.readString(
                    Path.of("/proc", Long.toString(handle.pid()), "environ"), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            return "";
        }
    }
}
