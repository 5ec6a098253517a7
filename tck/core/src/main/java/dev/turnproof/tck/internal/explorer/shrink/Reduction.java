package dev.turnproof.tck.internal.explorer.shrink;

import dev.turnproof.tck.internal.harness.evidence.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Searches for the least that still fails. Each test keeps what it tried if that fails. */
public final class Reduction {
    /** Beyond this many, items are counted and no longer looked at one by one. */
    public static final int FEW = 8;

    private static final long SLOW_NANOS = 40_000_000;

    /** @param passes the most that was seen to pass */
    public record Threshold(int passes, int fails) {
        /** As in "11 puts or more; 10 pass". */
        public String words(String noun) {
            return Show.count(fails, noun) + " or more; " + Show.number(passes) + " pass";
        }
    }

    private Reduction() {}

    /** Bisects between a number that passes and one that fails. Where tests are slow, it stops within a tenth. */
    public static Threshold least(int passes, int fails, IntPredicate test) {
        int low = passes;
        int high = fails;
        boolean slow = false;
        while (high - low > (slow ? Math.max(1, high / 10) : 1)) {
            // By magnitude first, since small tests are the cheap ones.
            int middle = high > 4 * (low + 1) ? (int) Math.sqrt((double) high * (low + 1)) : low + (high - low) / 2;
            long start = System.nanoTime();
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
            slow = System.nanoTime() - start > SLOW_NANOS && high > 200;
        }
        return new Threshold(low, high);
    }

    /** Leaves out runs of items, then single ones. */
    public static <T> List<T> fewest(List<T> items, Predicate<List<T>> test) {
        List<T> kept = items;
        for (int run = (items.size() + 1) / 2; run >= 1; run = run == 1 ? 0 : (Math.min(run, kept.size()) + 1) / 2) {
            int before = kept.size();
            for (int end = kept.size(); end > 0; end = Math.min(end - run, kept.size())) {
                var fewer = new ArrayList<>(kept);
                fewer.subList(Math.max(0, end - run), end).clear();
                kept = test.test(fewer) ? fewer : kept;
            }
            if (kept.size() == before && before > 4 * FEW && before / run >= FEW) {
                break;
            }
        }
        return kept;
    }

    /** The same for what may be a long list, of which first the shortest start is found. */
    public static <T> List<T> fewest(List<T> items, Predicate<List<T>> test, Consumer<Threshold> ifCounted) {
        if (items.size() <= FEW) {
            List<T> kept = fewest(items, test);
            if (kept.size() > 2) {
                ifCounted.accept(new Threshold(kept.size() - 1, kept.size()));
            }
            return kept;
        }
        Threshold start = least(0, items.size(), count -> test.test(items.subList(0, count)));
        List<T> shortest = items.subList(0, start.fails());
        List<T> half = shortest.subList(shortest.size() / 2, shortest.size());
        List<T> ends = List.of(items.get(0), shortest.get(shortest.size() - 1));
        for (List<T> fewer : shortest.size() <= FEW ? List.<List<T>>of() : List.of(half, ends)) {
            if (test.test(fewer)) {
                return fewest(fewer, test, ifCounted);
            }
        }
        if (shortest.size() <= FEW) {
            return fewest(shortest, test, ifCounted);
        }
        List<T> kept = shortest.size() <= 8 * FEW ? fewest(shortest, test) : shortest;
        if (kept.size() > 2) {
            ifCounted.accept(kept.size() == shortest.size() ? start : new Threshold(kept.size() - 1, kept.size()));
        }
        return kept;
    }
}
