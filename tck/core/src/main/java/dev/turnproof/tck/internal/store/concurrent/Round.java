package dev.turnproof.tck.internal.store.concurrent;

import dev.turnproof.tck.internal.explorer.race.Together;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * One heat of a race.
 *
 * @param id a session id that no earlier round has used
 * @param bytes a size for this round's records: mostly small for speed, and now and then large, since a large write
 *     takes several steps
 */
public record Round(Stage stage, List<Lane> lanes, String id, int bytes, Random random) {
    private static final int MOST_READS = 40;
    private static final int MOST_HEAD_START_NANOS = 300_000;

    /** For setting up. */
    public Lane first() {
        return lanes.get(0);
    }

    /** Lets every lane go at once. In half of the rounds they start a little apart, to meet in other steps. */
    public void together(Consumer<Lane> work) {
        long[] delays = random.longs(lanes.size(), 0, random.nextBoolean() ? 1 : MOST_HEAD_START_NANOS)
                .toArray();
        Together.run(lanes.size(), index -> {
            for (long until = System.nanoTime() + delays[index]; System.nanoTime() - until < 0; ) {
                Thread.onSpinWait();
            }
            work.accept(lanes.get(index));
        });
    }

    /** One lane writes, while the others read again and again until it has finished. */
    public void readWhile(Consumer<Lane> writes, Consumer<Lane> read) {
        var writing = new AtomicBoolean(true);
        together(lane -> {
            if (lane.index() == 0) {
                try {
                    writes.accept(lane);
                } finally {
                    writing.set(false);
                }
            }
            for (int i = 0; i < MOST_READS && writing.get(); i++) {
                read.accept(lane);
            }
        });
    }
}
