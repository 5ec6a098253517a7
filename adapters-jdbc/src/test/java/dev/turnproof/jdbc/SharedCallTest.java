package dev.turnproof.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.turnproof.api.error.StorageException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedCallTest {
    private final List<List<String>> groups = new CopyOnWriteArrayList<>();
    private final Semaphore commits = new Semaphore(0);
    private SharedCall<String, String> group = new SharedCall<>(Duration.ofHours(1), this::write);

    @Test
    void thoseWhoArriveDuringAWriteShareTheNextAndEachLearnsItsOwnOutcome() throws Exception {
        var first = submit("first");
        var stored = submit("stored");
        var refused = submit("refused");
        assertThat(stored).isNotDone();

        commits.release(2);

        assertThat(List.of(first.get(), stored.get(), refused.get())).containsExactly(true, true, false);
        assertThat(groups).containsExactly(List.of("first"), List.of("stored", "refused"));
    }

    @Test
    void aFailedWriteFailsItsWholeGroupAndNoOther() throws Exception {
        var first = submit("first");
        var members = List.of(submit("fatal"), submit("bystander"));

        commits.release(3);

        assertThat(first.get()).isTrue();
        members.forEach(member -> assertThatThrownBy(member::get).hasCauseInstanceOf(StorageException.class));
        assertThat(group.submit("later")).contains("later");
    }

    @Test
    void nobodyWaitsLongBehindAStalledWrite() throws Exception {
        group = new SharedCall<>(Duration.ofMillis(20), this::write);
        var stalled = submit("stalled");

        assertThat(group.submit("impatient")).isEmpty();

        commits.release();
        assertThat(stalled.get()).isTrue();
        assertThat(groups).containsExactly(List.of("stalled"));
    }

    private Map<Integer, String> write(List<String> items) {
        groups.add(items);
        commits.acquireUninterruptibly();
        if (items.contains("fatal")) {
            throw new StorageException("the connection broke");
        }
        return IntStream.range(0, items.size())
                .filter(i -> !items.get(i).equals("refused"))
                .boxed()
                .collect(Collectors.toMap(i -> i, items::get));
    }

    /** Returns once the item is being written or is in the queue. */
    private FutureTask<Boolean> submit(String item) {
        var outcome =
                new FutureTask<>(() -> group.submit(item).filter(item::equals).isPresent());
        var thread = new Thread(outcome);
        thread.start();
        await().pollInterval(Duration.ofMillis(5))
                .until(() ->
                        Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState()));
        return outcome;
    }
}
