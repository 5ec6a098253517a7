package dev.turnproof.tck.internal.harness.pipe;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream at LF and nowhere else, which {@code BufferedReader} cannot. */
final class Lines {
    /** Above a 64 MiB artifact in Base64, and a 16 MiB record with every character escaped. */
    private static final int LONGEST = 128 << 20;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int end;

    Lines(InputStream in) {
        this.in = in;
    }

    /** The next whole line, or {@code null} at the end. A line that the end cuts short is dropped. */
    byte @Nullable [] next() throws IOException {
        var line = new ByteArrayOutputStream();
        while (true) {
            int from = position;
            while (position < end && buffer[position] != '\n') {
                position++;
            }
            line.write(buffer, from, position - from);
            if (position < end) {
                position++;
                return line.toByteArray();
            }
            if (line.size() > LONGEST) {
                throw new IOException("wrote a line of more than " + (LONGEST >> 20) + " MiB");
            }
            position = 0;
            end = in.read(buffer);
            if (end < 0) {
                return null;
            }
        }
    }
}
