package dev.turnproof.tck;

import dev.turnproof.tck.runtime.RuntimeFixture;
import dev.turnproof.tck.runtime.rules.RuntimeRules;
import dev.turnproof.tck.scenario.StoryRules;

/** The six invariants for an agent runtime. Implement {@link #open}, and name what it can do in {@link #features}. */
public interface RuntimeContract extends RuntimeFixture, RuntimeRules, StoryRules {}
