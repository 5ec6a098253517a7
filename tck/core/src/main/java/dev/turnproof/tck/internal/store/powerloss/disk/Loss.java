package dev.turnproof.tck.internal.store.powerloss.disk;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/** What becomes of the changes that were not synced. */
public enum Loss {
    ALL("all that was not synced is lost"),
    CONTENT("names reach the disk, unsynced content does not"),
    ZEROS("names and sizes reach the disk, unsynced content does not"),
    LAST_SECTOR("of the unsynced content, only the sector written last reaches the disk"),
    NAMES("content reaches the disk, unsynced names do not"),
    NONE("all that was written reaches the disk"),
    /** Differs each time. */
    TORN("only some unsynced sectors and names reach the disk");

    private final String words;

    Loss(String words) {
        this.words = words;
    }

    @Override
    public String toString() {
        return words;
    }

    /** Is asked about each unsynced change in order, and says whether it survives. */
    Predicate<Change> survivors(List<Change> unsynced, Random random) {
        return switch (this) {
            case ALL -> change -> false;
            case CONTENT ->
                change -> change instanceof Change.Naming || (change instanceof Change.Size size && !size.grows());
            case ZEROS -> change -> !(change instanceof Change.Data);
            case LAST_SECTOR -> allButEarlierSectors(unsynced);
            case NAMES -> change -> !(change instanceof Change.Naming);
            case NONE -> change -> true;
            case TORN -> new Tearing(random);
        };
    }

    private static Predicate<Change> allButEarlierSectors(List<Change> unsynced) {
        List<Integer> last = unsynced.stream()
                .filter(Change.Data.class::isInstance)
                .reduce((earlier, later) -> later)
                .map(data -> ((Change.Data) data).sector())
                .orElse(List.of());
        return change -> !(change instanceof Change.Data data) || data.sector().equals(last);
    }

    /** A disk keeps the order of changes to one sector and to one directory, and no write overtakes a truncation. */
    private static final class Tearing implements Predicate<Change> {
        private final Random random;
        private final double lostShare;
        private final Set<Integer> stoppedNodes = new HashSet<>();
        private final Set<List<Integer>> stoppedSectors = new HashSet<>();

        Tearing(Random random) {
            this.random = random;
            this.lostShare = random.nextBoolean() ? 0.1 : 0.5;
        }

        @Override
        public boolean test(Change change) {
            boolean lost = random.nextDouble() < lostShare
                    || change.syncedWith().stream().anyMatch(stoppedNodes::contains);
            if (change instanceof Change.Data data) {
                if (lost) {
                    stoppedSectors.add(data.sector());
                }
                return !stoppedSectors.contains(data.sector());
            }
            if (lost && !(change instanceof Change.Size size && size.grows())) {
                stoppedNodes.addAll(change.syncedWith());
            }
            return !lost;
        }
    }
}
