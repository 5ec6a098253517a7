package dev.turnproof.tck.internal.explorer.run;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * The files that a store has touched lately, polled to see the instant at which a write reaches the disk. Polling
 * sees a file grow during one system call, which no watch service reports. {@link File} is used because its calls
 * answer for a file that has just vanished, where {@code Files} would throw.
 */
final class BusyFiles {
    private static final int MOST_WATCHED = 24;
    private static final int SMALL_DIRECTORY = 16;
    /** File times lag the clock by a tick. */
    private static final long TICK_MILLIS = 20;

    private record Touched(File file, long at) {}

    private final List<File> busy;

    private BusyFiles(List<File> busy) {
        this.busy = busy;
    }

    static BusyFiles since(long epochMillis, Path storage) {
        var touched = new ArrayList<Touched>();
        collect(storage.toFile(), epochMillis - TICK_MILLIS, touched, 0);
        return new BusyFiles(touched.stream()
                .sorted(Comparator.comparingLong(Touched::at).reversed())
                .limit(MOST_WATCHED)
                .map(Touched::file)
                .toList());
    }

    private static void collect(File file, long since, List<Touched> touched, int depth) {
        long at = file.lastModified();
        if (at >= since) {
            touched.add(new Touched(file, at));
        }
        File[] children = depth < 10 ? file.listFiles() : null;
        for (int i = 0; children != null && i < children.length; i++) {
            collect(children[i], since, touched, depth + 1);
        }
    }

    /** A look at them all takes longer than many a step of a write. */
    BusyFiles few(Random random) {
        var some = new ArrayList<>(busy);
        Collections.shuffle(some, random);
        return new BusyFiles(some.subList(0, Math.min(some.size(), 1 + some.size() / 8)));
    }

    /** True for a store on a server. */
    boolean isEmpty() {
        return busy.isEmpty();
    }

    /** Changes when a busy file does, or what is in a busy directory. */
    long fingerprint() {
        long hash = 0;
        for (File file : busy) {
            hash = 31 * (31 * hash + file.length()) + file.lastModified();
            // A large directory is too slow to list, and its own time has to do.
            File[] children = file.length() <= 4_096 ? file.listFiles() : null;
            if (children != null) {
                hash += children.length;
                for (int i = 0; i < children.length && children.length <= SMALL_DIRECTORY; i++) {
                    hash += children[i].hashCode() * (children[i].length() + 1);
                }
            }
        }
        return hash;
    }
}
