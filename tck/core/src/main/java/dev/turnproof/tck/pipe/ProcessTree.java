package dev.turnproof.tck.pipe;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A process and its descendants. They are noted ahead of time, since a kill must be quick and orphans have no parent. */
final class ProcessTree {
    private final Process process;
    private final Set<ProcessHandle> descendants = ConcurrentHashMap.newKeySet();

    ProcessTree(Process process) {
        this.process = process;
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
    private static boolean isRunning(ProcessHandle handle) {
        return handle.isAlive() && handle.info().command().isPresent();
    }

    /**
     * Ends the descendants that were orphaned before anybody saw them, where the system shows environments. They are
     * known by a variable whose value is unique to one check.
     */
    static void killHeirs(String variable, String value) {
        byte[] entry = (variable + "=" + value + "\0").getBytes(StandardCharsets.UTF_8);
        String mark = new String(entry, StandardCharsets.ISO_8859_1);
        ProcessHandle.allProcesses()
                .filter(handle -> environment(handle).contains(mark))
                .forEach(ProcessHandle::destroyForcibly);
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
