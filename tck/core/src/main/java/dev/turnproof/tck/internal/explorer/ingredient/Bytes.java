package dev.turnproof.tck.internal.explorer.ingredient;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Contents that some backend changes or refuses. */
public final class Bytes {
    private Bytes() {}

    public static byte[] random(int length, Random random) {
        var bytes = ByteBuffer.allocate(length);
        var noise = new SplittableRandom(random.nextLong());
        // Several times as fast as nextBytes, before the optimising compiler has seen it.
        while (bytes.remaining() >= Long.BYTES) {
            bytes.putLong(noise.nextLong());
        }
        while (bytes.hasRemaining()) {
            bytes.put((byte) noise.nextInt());
        }
        return bytes.array();
    }

    /** Not text in any encoding, or text only until somebody trims or pads it. */
    public static List<byte[]> binary() {
        byte[] every = new byte[256];
        for (int i = 0; i < every.length; i++) {
            every[i] = (byte) i;
        }
        return List.of(
                every,
                hex("00"),
                hex("0000610000"),
                hex("fbffbffe"),
                hex("c328eda0bd"),
                hex("fffe6100"),
                new byte[9_000]);
    }

    /** What a helpful backend would convert, unpack or tidy. */
    public static List<byte[]> tempting() {
        return List.of(
                text("line\r\nline\nline\r"),
                text("\ufeffwith a mark"),
                text(" \tspaces and a line feed \n"),
                text("{ \"b\": 1.0,  \"a\": 2 }"),
                text("aGVsbG8="),
                text("\\x41\\101"),
                text("e\u0301"),
                // "a" in gzip and in zlib, then their first bytes alone.
                hex("1f8b08000000000000034b040043beb7e801000000"),
                hex("789c4b040000620062"),
                hex("1f8b08ff"),
                hex("789cff"));
    }

    public static byte[] text(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }
}
