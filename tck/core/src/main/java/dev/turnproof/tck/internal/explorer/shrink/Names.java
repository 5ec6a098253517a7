package dev.turnproof.tck.internal.explorer.shrink;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;

/** The scopes and ids that a call holds. */
@FunctionalInterface
public interface Names<C> {
    /** The role of a tenant's name. Two different ones in a shrunk case mean that something crossed between them. */
    String SCOPE = "scope";

    /** @param exchange gets each name's role, such as "session id", and the name */
    C renamed(C call, BinaryOperator<String> exchange);

    /** The call with another text or key wherever it has this one. Empty if there is no such call. */
    default Optional<C> reworded(C call, String word, String other) {
        return Optional.empty();
    }

    /** Whether a case that is played again needs new names in this role, lest it meet what it left behind. */
    default boolean mustBeFresh(String role) {
        return true;
    }

    /** The different names of each role. */
    default Map<String, Set<String>> in(List<C> calls) {
        var names = new LinkedHashMap<String, Set<String>>();
        calls.forEach(call -> renamed(call, (role, name) -> {
            names.computeIfAbsent(role, unused -> new LinkedHashSet<>()).add(name);
            return name;
        }));
        return names;
    }
}
