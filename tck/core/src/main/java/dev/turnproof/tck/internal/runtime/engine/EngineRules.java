package dev.turnproof.tck.internal.runtime.engine;

/** Every rule that is particular to the reference engine. A foreign runtime gets none of them. */
public interface EngineRules
        extends EngineSessionRules,
                EngineTurnRules,
                EngineCompactionRules,
                EngineScopeRules,
                EngineLeaseRules,
                EngineCommandRules,
                EngineRecoveryRules,
                EngineOutcomeRules,
                EngineEventRules,
                EngineSubscriberRules,
                EngineFileRules {}
