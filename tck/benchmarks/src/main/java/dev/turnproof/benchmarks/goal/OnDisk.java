package dev.turnproof.benchmarks.goal;

import dev.turnproof.benchmarks.report.Target;
import dev.turnproof.benchmarks.stage.Backend;
import dev.turnproof.benchmarks.stage.Site;
import dev.turnproof.benchmarks.stage.StoredHistory;
import dev.turnproof.benchmarks.stage.Texts;
import dev.turnproof.benchmarks.timing.Stopwatch;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** The file store beside the disk's own cost, in time and in space. */
public final class OnDisk {
    private OnDisk() {}

    public static void append(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.FILE);
                FileChannel plain = FileChannel.open(
                        site.folder().resolve("plain"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            byte[] turn = StoredHistory.start(site.store(), 0)
                    .addition(Texts.message(0), Texts.message(1))
                    .json()
                    .toBytes();
            double[] millis = Stopwatch.medians(
                    bench.effort(), StoredHistory.in(site.store()).appending(1_000), () -> {
                        int written = plain.write(ByteBuffer.wrap(turn));
                        plain.force(false);
                        return written;
                    });
            bench.report()
                    .add(
                            "File: append a turn, against one write and sync",
                            millis[0],
                            millis[1],
                            "ms",
                            Target.within(2));
        }
    }

    public static void size(Bench bench) throws Exception {
        try (Site site = bench.stage().site(Backend.FILE)) {
            StoredHistory.in(site.store()).grown(2_000);
            try (Stream<Path> files = Files.walk(site.folder())) {
                long bytes = files.mapToLong(file -> file.toFile().length()).sum();
                bench.report()
                        .add("File: on disk after 1,000 appends of 1 KB", bytes / 1e6, null, "MB", Target.under(3));
            }
        }
    }
}
