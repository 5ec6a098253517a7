package dev.turnproof.tck.internal.explorer.ingredient;

import dev.turnproof.tck.internal.harness.check.Effort;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The sizes and counts at which real backends change behaviour. Every rule takes its own from here. */
public final class Thresholds {
    public static final int KIB = 1 << 10;
    public static final int MIB = 1 << 20;

    public static final Size EMPTY = new Size(0);
    public static final Size SMALL = new Size(20);
    /** Past a VARCHAR of 4,000 or 8,000 bytes, a page, and a pipe's atomic write. */
    public static final Size PAGES = new Size(9_000);
    /** Past a TEXT column, a 16-bit length and a pipe's buffer. */
    public static final Size COLUMN = new Size(70_000);
    /** Past DynamoDB's item of 400 KB, and GridFS's chunk of 255 KiB. */
    public static final Size ITEM = new Size(410 * KIB);
    /** Past the 1 MiB of a Firestore document, an etcd or memcached value and a small packet. */
    public static final Size DOCUMENT = new Size(1_100_000);
    /** Past the 5 MiB at which uploads to an object store go in parts, and gRPC's 4 MiB. */
    public static final Size UPLOAD = new Size(5_300_000);

    /** Past one digit, past 25 and 100, past 256 and 512 but within one page of events, and past 1,000. */
    public static final List<Integer> COUNTS = List.of(1, 12, 110, 600, 1_010);

    public static final Ingredient<Size> SIZE = Ingredient.of(
                    "size", List.of(SMALL, PAGES, COLUMN, ITEM, DOCUMENT, UPLOAD))
            .withCostly(size -> size.bytes() > PAGES.bytes());
    public static final Ingredient<Integer> COUNT =
            Ingredient.of("count", COUNTS).withCostly(count -> count > 200);

    /** A record's bulk. */
    public record Size(int bytes) {
        @Override
        public String toString() {
            return bytes < 1_000
                    ? bytes == 0 ? "empty" : "small"
                    : bytes < 1_000_000 ? bytes / 1_000 + " KB" : String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
        }
    }

    private Thresholds() {}

    /** These sizes, as far as the effort and the subject's limit allow. Any beyond the limit is tried just below it. */
    public static Ingredient<Size> sizes(Trial trial, int limit, Size... sizes) {
        int most = Math.min(limit, trial.effort() == Effort.QUICK ? ITEM.bytes() : limit);
        return SIZE.taking(Stream.of(sizes)
                .map(size -> size.bytes() <= most ? size : new Size(most))
                .toList());
    }
}
