package dev.turnproof.tck.internal.runtime.rules;

/** Every rule that any runtime gets. For a store, the runtime is the reference engine on top of it. */
public interface RuntimeRules
        extends RuntimeHistoryRules,
                RuntimeToolRules,
                RuntimeReasoningRules,
                RuntimeScopeRules,
                RuntimeRevisionRules,
                RuntimeDurabilityRules,
                RuntimeOutcomeRules,
                RuntimeCancelRules,
                RuntimeReplayRules {}
