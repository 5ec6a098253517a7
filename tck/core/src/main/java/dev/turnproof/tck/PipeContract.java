package dev.turnproof.tck;

import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.internal.store.rules.ProtocolRules;
import dev.turnproof.tck.internal.store.rules.StoreRules;

/**
 * Every rule for a store behind the pipe protocol, for a test class that extends {@code CommandFixture}. The power-loss
 * rules are left out, since only a store in this JVM can be given a simulated disk.
 */
public interface PipeContract extends StoreRules, RuntimeRules, StoryRules, ProtocolRules {}
