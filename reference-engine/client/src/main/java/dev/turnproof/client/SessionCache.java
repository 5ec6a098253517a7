package dev.turnproof.client;

import dev.turnproof.api.conversation.Conversation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies of the sessions used last. An answer that arrives late neither lowers a revision nor undoes a drop. */
final class SessionCache {

    private static final int CAPACITY = 256;

    private final Map<String, AtomicReference<@Nullable Conversation>> slots = new LinkedHashMap<>(16, 0.75f, true);

    Optional<Conversation> peek(String id) {
        return Optional.ofNullable(slot(id).get());
    }

    /** Keeps what the call returns, or drops the copy if it throws. */
    Conversation store(String id, Supplier<Conversation> call) {
        // Taken before the call, so that a drop during it leaves the answer in a slot that nobody reads.
        var slot = slot(id);
        try {
            Conversation fresh = call.get();
            slot.updateAndGet(held -> held == null || held.revision() < fresh.revision() ? fresh : held);
            return fresh;
        } catch (RuntimeException e) {
            drop(id);
            throw e;
        }
    }

    synchronized void drop(String id) {
        slots.remove(id);
    }

    private synchronized AtomicReference<@Nullable Conversation> slot(String id) {
        var slot = slots.computeIfAbsent(id, absent -> new AtomicReference<>());
        if (slots.size() > CAPACITY) {
            slots.remove(slots.keySet().iterator().next());
        }
        return slot;
    }
}
