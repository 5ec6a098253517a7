package dev.turnproof.file.internal.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A durable number in a file of its own. With no file it is 0. */
public final class Counter {
    private static final int REWRITE_AT_BYTES = 4000;

    private Counter() {}

    public static long read(Path file) throws IOException {
        try (RecordLog log = RecordLog.open(file)) {
            return log == null ? 0 : log.last().label().getLong();
        }
    }

    public static void write(Path file, Staging staging, long value) throws IOException {
        byte[] label = ByteBuffer.allocate(Long.BYTES).putLong(value).array();
        try (RecordLog log = RecordLog.open(file)) {
            if (log != null && log.last().end() < REWRITE_AT_BYTES) {
                log.append(label, new byte[0]);
                return;
            }
        }
        RecordLog.create(file, staging, label, new byte[0]);
    }
}
