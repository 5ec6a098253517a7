package dev.turnproof.tck;

import dev.turnproof.tck.fixture.StoreFixture;
import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.internal.store.rules.StoreRules;

/**
 * Every rule for a store: those of its ports, and the six invariants through the reference engine on top of it.
 * Implement {@link #open}. Rules for ports that the store does not offer are not applicable.
 */
public interface StoreContract extends StoreFixture, StoreRules, RuntimeRules, StoryRules {}
