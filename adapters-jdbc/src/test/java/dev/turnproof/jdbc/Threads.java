package dev.turnproof.jdbc;

import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

final class Threads {
    private Threads() {}

    /** Starts the threads at one instant, and throws what any of them threw. */
    static void together(int count, IntConsumer work) throws Exception {
        var start = new CyclicBarrier(count);
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            var tasks = IntStream.range(0, count)
                    .<Callable<Void>>mapToObj(thread -> () -> {
                        start.await();
                        work.accept(thread);
                        return null;
                    })
                    .toList();
            for (Future<Void> done : threads.invokeAll(tasks)) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
    }
}
