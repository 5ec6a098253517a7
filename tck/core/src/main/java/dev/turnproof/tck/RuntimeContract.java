package dev.turnproof.tck;

import dev.turnproof.tck.internal.runtime.rules.ConversationRules;
import dev.turnproof.tck.internal.runtime.rules.RuntimeRules;
import dev.turnproof.tck.internal.runtime.scenario.StoryRules;
import dev.turnproof.tck.runtime.RuntimeFixture;

/** The six invariants for an agent runtime. Implement {@link #open}, and name what it can do in {@link #features}. */
public interface RuntimeContract extends RuntimeFixture, RuntimeRules, StoryRules, ConversationRules {}
