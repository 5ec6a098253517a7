package dev.turnproof.engine.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SchedulerTest {
    @Test
    void everyTaskStartsWhileAllOthersBlock() throws InterruptedException {
        try (Scheduler scheduler = Scheduler.threads()) {
            // Later rounds meet idle threads, and threads that are about to be.
            for (int round = 0; round < 40; round++) {
                var started = new CountDownLatch(1 + round);
                for (int i = 0; i <= round; i++) {
                    Consumer<Runnable> execute = i % 3 == 0 ? scheduler::executeLast : scheduler::execute;
                    execute.accept(() -> {
                        started.countDown();
                        try {
                            started.await();
                        } catch (InterruptedException e) {
                            throw new AssertionError(e);
                        }
                    });
                }
                assertThat(scheduler.await(started, Duration.ofSeconds(50))).isTrue();
            }
        }
    }

    @Test
    void closeRunsWhatItHadTakenAndDropsTheRest() {
        var ran = new AtomicInteger();
        Scheduler scheduler = Scheduler.threads();
        scheduler.schedule(Duration.ofHours(1), ran::incrementAndGet);
        for (int i = 0; i < 1_000; i++) {
            scheduler.execute(ran::incrementAndGet);
        }

        scheduler.close();
        scheduler.execute(ran::incrementAndGet);

        assertThat(ran).hasValue(1_000);
    }

    @Test
    void lastTaskWaitsForOneThatCameLater() {
        var workers = new ArrayList<Runnable>();
        var pool = new RelayPool(work -> {
            workers.add(work);
            return new Thread(() -> {});
        });
        var order = new ArrayList<String>();
        pool.executeLast(() -> order.add("deltas"));
        pool.execute(() -> order.add("heartbeat"));
        pool.close();

        workers.get(0).run();

        assertThat(order).containsExactly("heartbeat", "deltas");
    }
}
