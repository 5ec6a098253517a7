package dev.turnproof.benchmarks.stage;

import static java.util.Objects.requireNonNull;

import dev.turnproof.benchmarks.timing.Operation;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

/** One conversation in some library. A turn is a prompt and a reply. */
public interface History {
    void addTurn(String prompt, String reply) throws Exception;

    /** The text of each message, through the library's own message type. */
    List<String> read() throws Exception;

    /** Makes conversations. */
    interface Source {
        /** A conversation that already holds that many messages, stored in whatever way is quickest. */
        History start(int messages) throws Exception;

        /** Adds turns, and moves to a new conversation whenever the history has grown by half, or at least by ten. */
        default Operation appending(int messages) throws Exception {
            var current = new AtomicReference<>(start(messages));
            var added = new AtomicInteger();
            return Operation.on(
                    () -> {
                        if (added.addAndGet(2) > Math.max(10, messages / 2)) {
                            current.set(start(messages));
                            added.set(2);
                        }
                        return requireNonNull(current.get());
                    },
                    history -> {
                        history.addTurn(Texts.message(added.get()), Texts.message(added.get() + 1));
                        return history;
                    });
        }

        /** A conversation stored as a real one is, with a write for each turn. */
        default History grown(int messages) throws Exception {
            History history = start(0);
            for (int i = 0; i < messages; i += 2) {
                history.addTurn(Texts.message(i), Texts.message(i + 1));
            }
            return history;
        }
    }

    /** Reads it, after checking once that it gives back what was written. */
    default Operation reading(int messages) throws Exception {
        if (!read().equals(IntStream.range(0, messages).mapToObj(Texts::message).toList())) {
            throw new IllegalStateException(getClass().getName() + " does not hold the expected history");
        }
        return this::read;
    }
}
