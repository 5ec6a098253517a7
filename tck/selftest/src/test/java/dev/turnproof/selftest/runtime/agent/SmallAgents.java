package dev.turnproof.selftest.runtime.agent;

import dev.turnproof.tck.fixture.Capability;
import dev.turnproof.tck.fixture.Claims;
import dev.turnproof.tck.fixture.Storage;
import dev.turnproof.tck.runtime.AgentRuntime;
import dev.turnproof.tck.runtime.Feature;
import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.RuntimeSetup;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Opens a {@link SmallAgent}. A child JVM learns its traits from the storage. */
public final class SmallAgents implements RuntimeFixture {
    private final String traits;
    private final Claims claims;

    SmallAgents() {
        this(Claims.standard());
    }

    /** @param traits each a {@link Habit} or a {@link Defect} */
    private SmallAgents(Claims claims, Enum<?>... traits) {
        this.traits = Arrays.stream(traits).map(Enum::name).collect(Collectors.joining(" "));
        this.claims = claims;
    }

    public static SmallAgents with(Enum<?>... traits) {
        return new SmallAgents(Claims.of(Capability.DURABLE, Capability.SHARED, Capability.CONCURRENT), traits);
    }

    /** Each kill costs the start of a JVM. */
    public static SmallAgents killableWith(Enum<?>... traits) {
        return new SmallAgents(Claims.of(Capability.DURABLE, Capability.KILLABLE, Capability.CONCURRENT), traits);
    }

    @Override
    public Claims claims() {
        return claims;
    }

    @Override
    public Set<Feature> features() {
        return EnumSet.allOf(Feature.class);
    }

    @Override
    public Storage provision(Storage storage) {
        return storage.with("traits", traits);
    }

    @Override
    public AgentRuntime open(RuntimeSetup setup) {
        return new SmallAgent(setup, Set.of(setup.storage().property("traits").split(" ")));
    }
}
