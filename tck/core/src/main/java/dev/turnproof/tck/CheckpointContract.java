package dev.turnproof.tck;

import dev.turnproof.tck.checkpoint.CheckpointFixture;
import dev.turnproof.tck.internal.checkpoint.rules.IsolationRules;
import dev.turnproof.tck.internal.checkpoint.rules.SecondWriterRules;
import dev.turnproof.tck.internal.checkpoint.rules.StateRules;
import dev.turnproof.tck.internal.checkpoint.rules.SurvivalRules;
import dev.turnproof.tck.internal.checkpoint.rules.ThreadRules;

/** Every rule for a saver of a graph's checkpoints. Implement {@link #checkpoints}. */
public interface CheckpointContract
        extends CheckpointFixture, ThreadRules, StateRules, IsolationRules, SecondWriterRules, SurvivalRules {}
