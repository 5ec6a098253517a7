package dev.turnproof.tck.internal.runtime.scenario;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.internal.runtime.probe.RuntimeProbe;
import dev.turnproof.tck.runtime.Feature;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a runtime must claim for a story to apply. It follows from what the story does. */
final class Needs {
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    private int kills;

    void add(Feature feature) {
        features.add(feature);
    }

    void add(Capability capability) {
        capabilities.add(capability);
    }

    void addKill() {
        add(Capability.KILLABLE);
        kills++;
    }

    int kills() {
        return kills;
    }

    /** The names of what the runtime does not claim. */
    List<String> unmetBy(RuntimeProbe probe) {
        return Stream.concat(
                        features.stream().filter(feature -> !probe.has(feature)).map(Feature::name),
                        capabilities.stream()
                                .filter(capability -> !probe.has(capability))
                                .map(Capability::name))
                .toList();
    }
}
