package dev.turnproof.tck.internal.harness.check;

import dev.turnproof.api.store.Port;
import dev.turnproof.tck.rule.Family;
import java.util.List;
import java.util.Set;

/**
 * What of the kit's own lay between a rule and the subject.
 *
 * @param throughEngine whether the rule ran the reference engine on top of the subject's store
 * @param standIns the ports that the kit kept in memory, because the store lacks them
 */
public record Footing(boolean throughEngine, Set<Port> standIns) {
    public static final Footing DIRECT = new Footing(false, Set.of());

    public Footing {
        standIns = Set.copyOf(standIns);
    }

    /** The stand-ins that kept some of the family's promise in the subject's place. */
    public List<Port> standInsFor(Family family) {
        return carriers(family).stream().filter(standIns::contains).toList();
    }

    /** Whether they kept all of it, so that a pass says nothing about the subject. */
    boolean provesNothingOf(Family family) {
        return standIns.containsAll(carriers(family));
    }

    /** The ports on which the engine rests a promise. */
    private static List<Port> carriers(Family family) {
        return switch (family) {
            case TERMINAL -> List.of(Port.SESSIONS, Port.EVENTS);
            case REPLAY -> List.of(Port.EVENTS);
            case ARTIFACTS -> List.of(Port.ARTIFACTS);
            default -> List.of(Port.SESSIONS);
        };
    }
}
