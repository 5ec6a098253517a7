package dev.turnproof.tck.internal.store.powerloss;

import dev.turnproof.api.id.Scope;
import dev.turnproof.tck.internal.harness.check.Trial;
import java.util.List;
import java.util.stream.Stream;

/** Everything that the workload may write. Events and artifacts belong to the first session. */
record Names(Scope scope, List<String> sessions, List<String> runs, List<String> artifacts, String workspace) {
    static Names within(Trial trial) {
        return new Names(
                new Scope(trial.claims().limits().id("acme")),
                ids(trial, "a", "b", "c"),
                ids(trial, "r1", "r2"),
                ids(trial, "x", "y", "z"),
                trial.claims().limits().id("w"));
    }

    String owner() {
        return sessions.get(0);
    }

    private static List<String> ids(Trial trial, String... names) {
        return Stream.of(names).map(trial.claims().limits()::id).toList();
    }
}
