package dev.turnproof.benchmarks.stage;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded prose with a quote or a line break now and then, which JSON has to escape. */
public final class Texts {
    public static final int MESSAGE_BYTES = 500;

    private static final String[] WORDS =
            ("the order of a customer was shipped to their address before we could confirm"
                            + " payment, so please check whether it arrived. Thanks for your patience with this request and"
                            + " let me know if anything else looks wrong in that invoice or account summary from last month.")
                    .split(" ");
    private static final List<String> MESSAGES =
            IntStream.range(0, 64).mapToObj(seed -> of(MESSAGE_BYTES, seed)).toList();

    private Texts() {}

    /** One of 64 texts of {@value #MESSAGE_BYTES} bytes. */
    public static String message(int number) {
        return MESSAGES.get(number % MESSAGES.size());
    }

    public static String of(int bytes, int seed) {
        var random = new Random(seed);
        var text = new StringBuilder();
        while (text.length() < bytes) {
            String word = WORDS[random.nextInt(WORDS.length)];
            int roll = random.nextInt(100);
            text.append(roll == 0 ? '"' + word + '"' : word).append(roll > 97 ? '\n' : ' ');
        }
        return text.substring(0, bytes);
    }

    public static byte[] noise(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(bytes).nextBytes(noise);
        return noise;
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }
}
