package dev.turnproof.file.internal;

import dev.turnproof.api.id.Scope;
import dev.turnproof.file.internal.disk.DiskFile;
import dev.turnproof.file.internal.disk.RecordLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Damages stored data on purpose, for a fixture that checks how the store reports it. */
public final class Damage {
    private static final int INSIDE_LABEL = 40;

    private Damage() {}

    /** Flips a byte in the session's latest record. Nobody may be writing that session. */
    public static void session(Path root, Scope scope, String sessionId) {
        Path path = Layout.session(new Layout(root).sessions(scope), sessionId);
        try (RecordLog log = RecordLog.open(path);
                DiskFile file = DiskFile.open(path)) {
            if (log == null) {
                throw new NoSuchFileException(path.toString());
            }
            long position = log.last().offset() + INSIDE_LABEL;
            var one = new byte[1];
            file.read(position, one, 1);
            file.write(position, new byte[] {(byte) ~one[0]});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
