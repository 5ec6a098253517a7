package dev.turnproof.tck.internal.runtime.stage;

import dev.turnproof.api.event.EventBatch;
import dev.turnproof.api.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of an engine to its store.
 *
 * @param name the port and the method, as in {@code events.append}
 */
public record PortCall(String name, List<Object> arguments) {
    private static final Set<String> WRITES = Set.of(
            "sessions.create",
            "sessions.update",
            "sessions.append",
            "sessions.delete",
            "events.append",
            "artifacts.put");

    /** Stands between an engine and its store. It may throw instead of the call or after it, or change its result. */
    @FunctionalInterface
    public interface Interceptor {
        @Nullable
        Object around(PortCall call, Supplier<@Nullable Object> proceed);
    }

    public boolean isWrite() {
        return WRITES.contains(name);
    }

    /** Whether it appends an event of this type. */
    public boolean appends(String type) {
        return name.equals("events.append")
                && ((EventBatch) arguments.get(2))
                        .events().stream()
                                .anyMatch(event -> type.equals(event.json().stringOrNull("type")));
    }

    /** The session id or storage key that it is the first write under, if it may be. */
    Optional<String> writtenKey() {
        return switch (name) {
            case "sessions.create" -> Optional.of(((Session) arguments.get(0)).id());
            case "events.append", "artifacts.put" -> Optional.of((String) arguments.get(0));
            default -> Optional.empty();
        };
    }
}
