package dev.turnproof.tck.rule;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A group of rules. The first six are the invariants. {@code toString()} is also the rules' JUnit tag. */
public enum Family {
    HISTORY("HIST", "A later turn sees exactly what earlier turns saved."),
    SCOPE("SCOPE", "Nobody reads, changes or deletes what belongs to another scope."),
    REVISION("REV", "Concurrent writers get a conflict, and no update is lost."),
    DURABILITY("DUR", "What was acknowledged survives a restart or a kill."),
    TERMINAL("TERM", "A run ends once, explicitly and truthfully."),
    REPLAY("REPLAY", "Any delivery of a run's events projects to one view."),
    CATALOG("CAT", "Lists are complete, ordered and current."),
    ARTIFACTS("ART", "Artifacts are written once and come back whole."),
    WIRE("WIRE", "The protocol on the wire is kept.");

    private final String prefix;
    private final String promise;

    Family(String prefix, String promise) {
        this.prefix = prefix;
        this.promise = promise;
    }

    /** Finds a family by its name, in any letter case. */
    public static Optional<Family> named(String name) {
        return Arrays.stream(values())
                .filter(family -> family.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** What the ids of its rules start with. */
    public String prefix() {
        return prefix;
    }

    public String promise() {
        return promise;
    }

    public boolean isInvariant() {
        return compareTo(REPLAY) <= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
