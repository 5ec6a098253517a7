package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets one caller go to the database for all who arrived during the call before. A lone caller goes at once, so it adds no
 * delay, and it has no thread of its own.
 */
final class SharedCall<T, R> {
    private static final int LARGEST_GROUP = 256;

    private enum State {
        WAITING,
        LEADING,
        DONE,
        FAILED
    }

    private static final class Member<T, R> {
        final T item;
        final Thread thread = Thread.currentThread();
        volatile State state = State.WAITING;
        volatile @Nullable R result;
        volatile @Nullable RuntimeException failure;

        Member(T item) {
            this.item = item;
        }

        void tell(State news) {
            state = news;
            LockSupport.unpark(thread);
        }
    }

    private final long patienceNanos;
    private final Function<List<T>, Map<Integer, R>> call;
    private final Deque<Member<T, R>> queue = new ArrayDeque<>();
    private boolean led;

    /**
     * @param patience how long a caller queues before it goes its own way, so that one stalled connection stops no other
     * @param call serves a group, and returns a result by position for each item that it served
     */
    SharedCall(Duration patience, Function<List<T>, Map<Integer, R>> call) {
        this.patienceNanos = patience.toNanos();
        this.call = call;
    }

    /** Empty if the item was left out. */
    Optional<R> submit(T item) {
        var me = new Member<T, R>(item);
        join(me);
        await(me);
        if (me.state == State.LEADING) {
            lead(me);
        }
        if (me.state == State.FAILED) {
            RuntimeException cause = me.failure;
            throw cause == null
                    ? new StorageException("the thread that called for this one failed")
                    : new StorageException(String.valueOf(cause.getMessage()), cause);
        }
        return Optional.ofNullable(me.result);
    }

    private void await(Member<T, R> me) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (me.state == State.WAITING) {
            LockSupport.parkNanos(this, patienceNanos);
            interrupted |= Thread.interrupted();
            if (me.state == State.WAITING && System.nanoTime() - start >= patienceNanos) {
                leave(me);
            }
        }
        if (interrupted) {
            me.thread.interrupt();
        }
    }

    private void lead(Member<T, R> me) {
        List<Member<T, R>> group = gather(me);
        Map<Integer, R> results = null;
        try {
            results = call.apply(group.stream().map(member -> member.item).toList());
        } catch (RuntimeException e) {
            group.forEach(member -> member.failure = e);
        } finally {
            handOver();
            for (int i = 0; i < group.size(); i++) {
                group.get(i).result = results == null ? null : results.get(i);
                group.get(i).tell(results == null ? State.FAILED : State.DONE);
            }
        }
    }

    private synchronized void join(Member<T, R> member) {
        if (led) {
            queue.add(member);
        } else {
            led = true;
            member.state = State.LEADING;
        }
    }

    private synchronized void leave(Member<T, R> member) {
        if (queue.remove(member)) {
            member.state = State.DONE;
        }
    }

    private synchronized List<Member<T, R>> gather(Member<T, R> leader) {
        var group = new ArrayList<>(List.of(leader));
        while (group.size() < LARGEST_GROUP && !queue.isEmpty()) {
            group.add(queue.remove());
        }
        return group;
    }

    private synchronized void handOver() {
        led = !queue.isEmpty();
        if (led) {
            queue.remove().tell(State.LEADING);
        }
    }
}
