package dev.turnproof.jdbc;

import dev.turnproof.api.error.StorageException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets one caller write for all who arrived during the write before. A lone caller writes at once, so it adds no
 * delay, and it has no thread of its own.
 */
final class GroupCommit<T> {
    private static final int LARGEST_GROUP = 256;

    private enum State {
        WAITING,
        LEADING,
        WRITTEN,
        LEFT_OUT,
        FAILED
    }

    private static final class Member<T> {
        final T item;
        final Thread thread = Thread.currentThread();
        volatile State state = State.WAITING;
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
    private final Function<List<T>, Set<Integer>> write;
    private final Deque<Member<T>> queue = new ArrayDeque<>();
    private boolean led;

    /**
     * @param patience how long a caller queues before it goes its own way, so that one stalled connection stops no other
     * @param write stores a group, and returns the positions of the items that it stored
     */
    GroupCommit(Duration patience, Function<List<T>, Set<Integer>> write) {
        this.patienceNanos = patience.toNanos();
        this.write = write;
    }

    /** Returns whether the item was written. */
    boolean submit(T item) {
        var me = new Member<>(item);
        join(me);
        await(me);
        if (me.state == State.LEADING) {
            lead(me);
        }
        if (me.state == State.FAILED) {
            RuntimeException cause = me.failure;
            throw cause == null
                    ? new StorageException("the thread that wrote for this one failed")
                    : new StorageException(String.valueOf(cause.getMessage()), cause);
        }
        return me.state == State.WRITTEN;
    }

    private void await(Member<T> me) {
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

    private void lead(Member<T> me) {
        List<Member<T>> group = gather(me);
        Set<Integer> written = null;
        try {
            written = write.apply(group.stream().map(member -> member.item).toList());
        } catch (RuntimeException e) {
            group.forEach(member -> member.failure = e);
        } finally {
            handOver();
            for (int i = 0; i < group.size(); i++) {
                group.get(i)
                        .tell(written == null ? State.FAILED : written.contains(i) ? State.WRITTEN : State.LEFT_OUT);
            }
        }
    }

    private synchronized void join(Member<T> member) {
        if (led) {
            queue.add(member);
        } else {
            led = true;
            member.state = State.LEADING;
        }
    }

    private synchronized void leave(Member<T> member) {
        if (queue.remove(member)) {
            member.state = State.LEFT_OUT;
        }
    }

    private synchronized List<Member<T>> gather(Member<T> leader) {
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
