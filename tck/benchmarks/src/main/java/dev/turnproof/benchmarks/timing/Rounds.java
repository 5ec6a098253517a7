package dev.turnproof.benchmarks.timing;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.ThreadParams;

/** The JMH benchmarks. Each iteration goes to the next side, so a noisy spell falls on all sides alike. */
public class Rounds {
    /** For each side, the operation of each thread. JMH runs in this JVM, where the open stores are. */
    static final AtomicReference<List<List<Operation>>> SIDES = new AtomicReference<>(List.of());

    /** One thread's operation in this iteration. */
    @State(Scope.Thread)
    public static class Side {
        private int iteration;
        private Operation operation = Object::new;

        @Setup(Level.Iteration)
        public void next(ThreadParams thread) {
            List<List<Operation>> sides = requireNonNull(SIDES.get());
            operation = sides.get(iteration++ % sides.size()).get(thread.getThreadIndex());
        }
    }

    /** The same, prepared before each call. */
    @State(Scope.Thread)
    public static class Prepared {
        private Operation operation = Object::new;

        @Setup(Level.Invocation)
        public void prepare(Side side) throws Exception {
            operation = side.operation;
            operation.prepare();
        }
    }

    @Benchmark
    public Object latency(Prepared side) throws Exception {
        return side.operation.run();
    }

    @Benchmark
    public Object throughput(Side side) throws Exception {
        return side.operation.run();
    }
}
