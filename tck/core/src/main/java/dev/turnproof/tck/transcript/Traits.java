package dev.turnproof.tck.transcript;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a store's interface offers, what it calls each action, and what it promises.
 *
 * @param name what to call the interface in a report
 * @param scopeParts the names of the values that, with the id, make a {@link Key}
 * @param scopeGuardsAccess false if calls find a transcript by its id alone, and the scope only records its owner
 * @param window how many messages a transcript holds before the store may drop the oldest
 * @param notKept the parts of a framework's messages that the store leaves out by design
 */
public record Traits(
        String name,
        Set<Ability> abilities,
        Map<Action, String> methods,
        Set<Guarantee> promises,
        List<String> scopeParts,
        boolean scopeGuardsAccess,
        int window,
        Set<String> notKept) {
    /** The rules need room for this many messages. */
    public static final int SMALLEST_WINDOW = 10;

    public Traits {
        abilities = Set.copyOf(abilities);
        methods = Map.copyOf(methods);
        promises = Set.copyOf(promises);
        scopeParts = List.copyOf(scopeParts);
        notKept = Set.copyOf(notKept);
        if (window < SMALLEST_WINDOW) {
            throw new IllegalArgumentException("the window must be at least " + SMALLEST_WINDOW + ", not " + window);
        }
    }

    /** Saves whole transcripts, keeps every kind of message and promises every guarantee. */
    public static Traits standard() {
        return of("the store").with(Ability.SAVE);
    }

    /** Keeps every kind of message and promises every guarantee. Add {@link Ability#SAVE} or {@link Ability#APPEND}. */
    public static Traits of(String name) {
        var kinds = Set.of(Ability.SYSTEM_MESSAGES, Ability.TOOL_MESSAGES, Ability.METADATA);
        return new Traits(
                name, kinds, Map.of(), Set.of(Guarantee.values()), List.of(), false, Integer.MAX_VALUE, Set.of());
    }

    public boolean has(Ability ability) {
        return abilities.contains(ability);
    }

    public String method(Action action) {
        return methods.getOrDefault(action, action.method());
    }

    public Traits with(Ability... more) {
        return new Traits(
                name, plus(abilities, more), methods, promises, scopeParts, scopeGuardsAccess, window, notKept);
    }

    public Traits without(Ability... fewer) {
        return new Traits(
                name, minus(abilities, fewer), methods, promises, scopeParts, scopeGuardsAccess, window, notKept);
    }

    /** Gives actions the name that they have in the store's interface. */
    public Traits calling(String method, Action... actions) {
        var named = new HashMap<>(methods);
        Stream.of(actions).forEach(action -> named.put(action, method));
        return new Traits(name, abilities, named, promises, scopeParts, scopeGuardsAccess, window, notKept);
    }

    public Traits promising(Guarantee... more) {
        return new Traits(
                name, abilities, methods, plus(promises, more), scopeParts, scopeGuardsAccess, window, notKept);
    }

    public Traits notPromising(Guarantee... fewer) {
        return new Traits(
                name, abilities, methods, minus(promises, fewer), scopeParts, scopeGuardsAccess, window, notKept);
    }

    /** Every call takes these values, such as a tenant, and reaches only transcripts that were written with them. */
    public Traits scopedBy(String... parts) {
        return new Traits(name, abilities, methods, promises, List.of(parts), true, window, notKept);
    }

    /** A transcript is created for an owner and listed by owner, but other calls find it by its id alone. */
    public Traits ownedBy(String... parts) {
        return new Traits(name, abilities, methods, promises, List.of(parts), false, window, notKept);
    }

    public Traits withWindow(int window) {
        return new Traits(name, abilities, methods, promises, scopeParts, scopeGuardsAccess, window, notKept);
    }

    /** Names parts of a framework's messages, as a finding calls them, that the store leaves out by design. */
    public Traits notKeeping(String... parts) {
        return new Traits(
                name, abilities, methods, promises, scopeParts, scopeGuardsAccess, window, plus(notKept, parts));
    }

    private static <T> Set<T> plus(Set<T> set, T[] more) {
        return Stream.concat(set.stream(), Stream.of(more)).collect(Collectors.toSet());
    }

    private static <T> Set<T> minus(Set<T> set, T[] fewer) {
        return set.stream().filter(item -> !List.of(fewer).contains(item)).collect(Collectors.toSet());
    }
}
