package dev.turnproof.tck.internal.harness.pipe;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Drains a process's standard error, so that it never blocks on it, and keeps the end. */
final class LogTail implements Runnable {
    private static final int KEPT_CHARACTERS = 4_000;
    private static final int SHOWN_LINES = 15;

    private final InputStream log;
    private final StringBuilder tail = new StringBuilder();

    LogTail(InputStream log) {
        this.log = log;
    }

    @Override
    public void run() {
        try (Reader reader = new InputStreamReader(log, StandardCharsets.UTF_8)) {
            char[] buffer = new char[8_192];
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                keep(new String(buffer, 0, count));
            }
        } catch (IOException e) {
            // A kill closes the stream, and what came before it is kept.
        }
    }

    private synchronized void keep(String text) {
        tail.append(text).delete(0, Math.max(0, tail.length() - KEPT_CHARACTERS));
    }

    /** A paragraph to put after a sentence. */
    synchronized String describe() {
        List<String> lines = tail.toString().strip().lines().toList();
        if (lines.isEmpty()) {
            return " Its log is empty.";
        }
        return " The end of its log:\n  | "
                + String.join("\n  | ", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }
}
